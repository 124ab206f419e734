module github.com/spv2metal/spv2metal

go 1.26
