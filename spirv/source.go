package spirv

// SourceLanguage is the language that a module says it was compiled from.
type SourceLanguage uint32

// The languages that readers tell apart.
const (
	SourceLanguageUnknown SourceLanguage = 0
	SourceLanguageESSL    SourceLanguage = 1
	SourceLanguageGLSL    SourceLanguage = 2
	SourceLanguageHLSL    SourceLanguage = 5
)

// SourceLanguage returns the language of the first OpSource. It searches, because Parse has no use for it.
func (m *Module) SourceLanguage() SourceLanguage {
	for at := headerWords; at < len(m.words) && Op(m.words[at]) != OpFunction; at += int(m.words[at] >> 16) {
		if Op(m.words[at]) == OpSource {
			return SourceLanguage(m.words[at+1])
		}
	}
	return SourceLanguageUnknown
}
