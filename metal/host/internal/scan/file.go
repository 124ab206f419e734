// Package scan reads what clang cannot tell about MSL: the entry functions, their attributes and their types.
// It also writes the source back out as the C++ that clang compiles.
//
// The scanner is no validator. It passes over a declaration that it does not understand, and leaves it to clang.
package scan

import (
	"slices"
	"strings"
)

// Limits on a source.
const (
	maxSource    = 64 << 20 // bytes
	maxNesting   = 256      // brackets, templates, namespaces and macro arguments; clang's own limit for brackets
	maxShared    = 4096     // bytes of a #line name, or of the type and attributes that several declarators repeat
	maxExpansion = 2 << 20  // tokens that macros read and produce
)

// Options say how to preprocess a source.
type Options struct {
	// Name is the file name that positions show.
	Name string
	// Macros maps names, with any parameter list, to replacement text.
	Macros map[string]string
	// Header returns the text of a file that the source includes.
	Header func(name string) (text string, found bool)
}

// File is a scanned source.
type File struct {
	Functions []*Function // entry functions only
	Constants []FunctionConstant
	Globals   []Variable // the other program-scope variables
	Structs   []*Struct

	// Tokens are the preprocessed source without its attributes.
	Tokens []Token
	// Library is the index of the first token after a header was included, or -1.
	Library int
	// Bodies are all the function definitions outside structs.
	Bodies []Body
	// Attributes lists every attribute in the source, and Loose those on no declaration that was scanned.
	Attributes, Loose Attributes

	partners []int32 // for each bracket, the index of the one that matches it
	edits    edits
}

// Stage is the kind of an entry function, spelled as its attribute.
type Stage string

// The stages.
const (
	Kernel   Stage = "kernel"
	Vertex   Stage = "vertex"
	Fragment Stage = "fragment"
	Object   Stage = "object"
	Mesh     Stage = "mesh"
)

// IsCompute reports whether functions of the stage run in threadgroups.
func (s Stage) IsCompute() bool { return s == Kernel || s == Object || s == Mesh }

// Function is an entry function.
type Function struct {
	Stage Stage
	// Name is what a host asks for: with its namespaces, or as [[host_name]] gives it.
	Name string
	// Symbol names the function in the text of File.CPP.
	Symbol     string
	Attributes Attributes
	Return     Type
	Params     []Variable
	Pos        Pos
}

// Body locates a function definition in File.Tokens.
type Body struct {
	Name        int
	Open, Close int       // the braces
	Entry       *Function // nil for an ordinary function
}

// Variable is a parameter, a struct member or a program-scope variable.
type Variable struct {
	Name       string
	Type       Type
	Attributes Attributes
	Pos        Pos

	Constexpr, Static, Extern, Initialized, Bitfield bool
}

// FunctionConstant is a program-scope variable with the attribute function_constant(Index).
type FunctionConstant struct {
	Variable
	Index uint32
}

// Struct is a struct, class or union with its data members.
type Struct struct {
	Name    string
	Members []Variable
}

// Attribute is one item between [[ and ]].
type Attribute struct {
	Name string
	Args []string
	// Value is the first argument, if Known says that it is an integer constant.
	Value int64
	Known bool
	Pos   Pos

	args [][]Token
}

// String spells the attribute without spaces, as in "user(locn1)".
func (a Attribute) String() string {
	if len(a.Args) == 0 {
		return a.Name
	}
	return a.Name + "(" + strings.Join(a.Args, ",") + ")"
}

// Attributes are those of one declaration, in order.
type Attributes []Attribute

// Find returns the first attribute with the name.
func (list Attributes) Find(name string) (Attribute, bool) {
	if i := slices.IndexFunc(list, func(a Attribute) bool { return a.Name == name }); i >= 0 {
		return list[i], true
	}
	return Attribute{}, false
}

// Has reports whether an attribute has the name.
func (list Attributes) Has(name string) bool {
	_, found := list.Find(name)
	return found
}

// Scan preprocesses source and reads its declarations. Its error is an *Error.
func Scan(source string, options Options) (*File, error) {
	if len(source) > maxSource {
		return nil, Pos{options.Name, 1, 1}.Errorf("the source is larger than %d MiB", maxSource>>20)
	}
	pre, err := newPreprocessor(options)
	if err != nil {
		return nil, err
	}
	if err := pre.run(options.Name, source); err != nil {
		return nil, err
	}
	p := newParser()
	if err := p.load(pre.out, pre.library); err != nil {
		return nil, err
	}
	p.declarations(len(p.Tokens), "")
	if p.err != nil {
		return nil, p.err
	}
	p.Loose = append(p.Loose, p.takeAttributes(0, len(p.Tokens))...)
	return p.File, nil
}

// Function returns the entry function with the name, or nil.
func (f *File) Function(name string) *Function {
	for _, function := range f.Functions {
		if function.Name == name {
			return function
		}
	}
	return nil
}

// Text returns the text of token i, or "" if there is none.
func (f *File) Text(i int) string { return f.Token(i).Text }

// Token returns token i, or one of kind End if there is none.
func (f *File) Token(i int) Token {
	if i < 0 || i >= len(f.Tokens) {
		return Token{}
	}
	return f.Tokens[i]
}

// Partner returns the index of the bracket that matches the one at i, or i for any other token.
func (f *File) Partner(i int) int {
	if i < 0 || i >= len(f.partners) {
		return i
	}
	return int(f.partners[i])
}

// After returns the index that follows token i, or the whole group if token i opens one.
func (f *File) After(i int) int { return max(i, f.Partner(i)) + 1 }
