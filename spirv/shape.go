package spirv

import (
	"fmt"
	"strings"
)

// shape sums a type up in bits, so that most type rules are a mask and a comparison. Two types are the same exactly
// when their shapes are equal: the upper half holds the index of a type that the lower half does not pin down.
type shape uint64

// A shape has one bit of each of the first three groups.
const (
	ofBool shape = 1 << iota
	ofInt
	ofFloat
	ofNothing

	formScalar
	formVector2
	formVector3
	formVector4
	formMatrix
	formCooperative
	formPointer
	formOther

	width8
	width16
	width32
	width64
	widthNone

	traitSigned
	traitBFloat
	traitNoValue // void or a function
	traitUnsized // holds a runtime array
	traitOpaque  // holds an image, a sampler or the like
	traitExotic  // holds or points to a type of KindOther

	componentBits = ofBool | ofInt | ofFloat | ofNothing
	vectorBits    = formVector2 | formVector3 | formVector4
	formBits      = formScalar | vectorBits | formMatrix | formCooperative | formPointer | formOther
	widthBits     = width8 | width16 | width32 | width64 | widthNone
)

// want constrains a shape. Its lower half holds the bits that the shape must not have, and its upper half the bits
// that must equal those of the result's type or, with asFirst, the first operand's. Constraints combine with |.
type want uint64

const (
	isBool   = want(componentBits &^ ofBool)
	isInt    = want(componentBits &^ ofInt)
	isFloat  = want(componentBits &^ ofFloat)
	isNumber = want(componentBits &^ (ofInt | ofFloat))

	isScalar      = want(formBits &^ formScalar)
	isVector2     = want(formBits &^ formVector2)
	isVector3     = want(formBits &^ formVector3)
	isVector4     = want(formBits &^ formVector4)
	isVector      = want(formBits &^ vectorBits)
	isMatrix      = want(formBits &^ formMatrix)
	isCooperative = want(formBits &^ formCooperative)
	isPointer     = want(formBits &^ formPointer)
	isLanes       = isScalar & isVector // a scalar or a vector
	isElements    = isLanes & isCooperative

	is16    = want(widthBits &^ width16)
	is32    = want(widthBits &^ width32)
	is64    = want(widthBits &^ width64)
	isValue = want(traitNoValue | traitUnsized)

	asFirst       want = 1 << 31
	sameCount          = want(formBits) << 32
	sameSize           = want(formBits|widthBits) << 32
	sameComponent      = want(componentBits|widthBits|traitSigned|traitBFloat) << 32
	sameType      want = 0xffffffff << 32 // its top bit extends over the index

	aBool    = isBool | isScalar
	anInt    = isInt | isScalar
	anInt32  = anInt | is32
	aFloat   = isFloat | isScalar
	aFloat32 = aFloat | is32
	bools    = isBool | isLanes
	ints     = isInt | isLanes
	floats   = isFloat | isLanes
	lanes    = isLanes | want(ofNothing)
)

func (w want) allows(s, result, first shape) bool {
	if w&asFirst != 0 {
		result = first
	}
	return s&shape(w&(asFirst-1))|(s^result)&shape(int64(w)>>32) == 0
}

// withCount asks for a scalar or a vector of n components.
func withCount(n uint32) want { return want(formBits &^ (formScalar << (n - 1))) }

func (s shape) is(w want) bool { return s&shape(w) == 0 }

// typeFacts is what validation knows about a type beyond its Type.
type typeFacts struct {
	expansion uint32
	matchGap  uint32 // how far back in Types lies one that logically matches; 0 if none is known
	nesting   uint16
	alignment uint8 // in bytes, once its explicit layout has been checked
}

// shapeOf takes a type or a value. For id 0, which stands for no result type, it gives 0.
func (p *parser) shapeOf(id ID) shape { return p.values[id].shape }

// measure derives the facts of a type from those of its parts.
func (p *parser) measure(t *Type) {
	p.facts = append(p.facts, typeFacts{expansion: 1})
	f, s := &p.facts[t.Index], ofNothing
	if t.Scalar != KindOther {
		s = ofBool << (t.Scalar - KindBool)
	}
	s |= [...]shape{0: widthNone, 1: width8, 2: width16, 4: width32, 8: width64}[t.Width/8]
	if t.Signed {
		s |= traitSigned
	}
	if t.BFloat {
		s |= traitBFloat
	}
	form := formOther
	switch t.Kind {
	case KindBool, KindInt, KindFloat, KindVector:
		form = formScalar << (t.Count - 1)
	case KindMatrix:
		form = formMatrix
	case KindCooperativeMatrix:
		form = formCooperative
	case KindPointer:
		form = formPointer
		s |= p.include(f, t.Elem) & traitExotic
		f.expansion = 1
	case KindArray, KindRuntimeArray:
		s |= p.include(f, t.Elem)
		if t.Kind == KindRuntimeArray {
			s |= traitUnsized
		}
	case KindStruct:
		for i := range t.Members {
			p.require(s&traitUnsized == 0, "only a struct's last member may hold a runtime array")
			s |= p.include(f, t.Members[i].Type)
		}
	case KindVoid, KindFunction:
		s |= traitNoValue
	case KindOther:
		s |= traitExotic
		p.hasExotic = true
	default:
		s |= traitOpaque
	}
	s |= form
	if form >= formMatrix {
		s |= shape(t.Index) << 32
	}
	p.values[t.ID].shape = s
}

// include counts a part, which may be a forward pointer, into a whole. It returns the traits that the whole inherits.
func (p *parser) include(whole *typeFacts, id ID) shape {
	part := typeFacts{expansion: 1}
	if p.sorts[id] == sortType {
		part = p.facts[p.ids[id].typ]
	}
	whole.nesting = max(whole.nesting, part.nesting+1)
	whole.expansion += part.expansion
	if whole.nesting > MaxTypeNesting {
		panic(p.errorf("types nest deeper than the limit of %d", MaxTypeNesting))
	}
	if whole.expansion > MaxTypeExpansion {
		panic(p.errorf("the type unfolds into more than the limit of %d types", MaxTypeExpansion))
	}
	return p.shapeOf(id) & (traitExotic | traitOpaque | traitUnsized)
}

// want fails unless the type of id, a value or a type, meets a constraint that involves no other type.
func (p *parser) want(id ID, w want) {
	if p.values[id].shape&shape(w) != 0 {
		panic(unwanted{id, w})
	}
}

// wantType fails unless id has the type that another id has or declares.
func (p *parser) wantType(id, other ID) {
	if p.values[id].shape != p.values[other].shape {
		panic(wrongType{id, other})
	}
}

type wrongType struct{ id, other ID }

func (f wrongType) describe(p *parser) *Error {
	return p.errorf("%s must be %s", p.describe(f.id), p.describeType(p.Type(f.other)))
}

type unwanted struct {
	id   ID
	want want
}

func (f unwanted) describe(p *parser) *Error { return p.errorf("%s must %v", p.describe(f.id), f.want) }

func (p *parser) describe(id ID) string {
	if p.sorts[id] == sortType {
		return "the type " + p.describeType(p.Type(id))
	}
	return fmt.Sprintf("%%%d, of type %s,", id, p.describeType(p.Type(id)))
}

func (p *parser) describeType(t *Type) string {
	switch t.Kind {
	case KindBool:
		return "bool"
	case KindInt, KindFloat:
		name := "uint"
		switch {
		case t.BFloat:
			name = "bfloat"
		case t.Kind == KindFloat:
			name = "float"
		case t.Signed:
			name = "int"
		}
		return fmt.Sprint(name, t.Width)
	case KindVector, KindMatrix:
		return fmt.Sprintf("%sx%d", p.describeType(p.Type(t.Elem)), t.Count)
	}
	return fmt.Sprintf("%%%d (%v)", t.ID, p.Def(t.ID).Op)
}

// String completes "the type must ...".
func (w want) String() string {
	var clauses []string
	allowed := func(format string, first shape, names ...string) {
		var some []string
		for i, name := range names {
			if shape(w)&(first<<i) == 0 {
				some = append(some, name)
			}
		}
		if len(some) < len(names) {
			clauses = append(clauses, fmt.Sprintf(format, strings.Join(some, " or ")))
		}
	}
	allowed("be a %s", formScalar, "scalar", "2-vector", "3-vector", "4-vector", "matrix", "cooperative matrix", "pointer", "")
	allowed("hold %s", ofBool, "bools", "integers", "floats", "")
	allowed("be %s bits wide", width8, "8", "16", "32", "64", "")
	if w&isValue != 0 {
		clauses = append(clauses, "have values of a known size")
	}
	other := "result"
	if w&asFirst != 0 {
		other = "first operand"
	}
	if same := w & sameType; same != 0 {
		what := map[want]string{sameType: "type", sameCount: "number of components", sameSize: "size", sameComponent: "component type"}
		clauses = append(clauses, "have the "+other+"'s "+what[same])
	}
	return strings.ReplaceAll(strings.Join(clauses, " and "), "2-vector or 3-vector or 4-vector", "vector")
}
