module github.com/spv2metal/spv2metal

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/aymanbagabas/go-udiff v0.4.2
	github.com/spf13/pflag v1.1.0
	golang.org/x/sync v0.25.0
	golang.org/x/text v0.44.0
)

require github.com/ebitengine/purego v0.11.3
