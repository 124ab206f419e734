package spirv

// idSort is what an id names.
type idSort uint8

const (
	sortUndefined idSort = iota
	sortValue
	sortType
	sortLabel
	sortFunction
	sortString
	sortExtSet
	sortGroup
	sortDebug
	sortZero    // id 0, which nothing may define
	sortForward // a pointer type that is announced but not yet declared
)

func (s idSort) String() string {
	return [...]string{
		"undefined", "a value", "a type", "a label", "a function", "a string", "an instruction set",
		"a decoration group", "debug information", "no id", "a forward pointer",
	}[s]
}

func (p *parser) sortOf(id ID) idSort {
	if uint(id) >= uint(len(p.sorts)) {
		return sortUndefined
	}
	return p.sorts[id]
}

// expect fails unless id is of that sort.
func (p *parser) expect(id ID, sort idSort) {
	if uint(id) >= uint(len(p.sorts)) || p.sorts[id] != sort {
		panic(wrongSort{id, sort})
	}
}

type wrongSort struct {
	id   ID
	want idSort
}

func (f wrongSort) describe(p *parser) *Error {
	return p.errorf("%%%d must be %v, but is %v", f.id, f.want, p.sortOf(f.id))
}

// define claims the id that the current instruction results in.
func (p *parser) define(id ID, sort idSort) {
	if p.sorts[id] != sortUndefined {
		panic(redefined(id))
	}
	p.sorts[id] = sort
}

type redefined ID

func (id redefined) describe(p *parser) *Error {
	if id == 0 {
		return p.errorf("the result id is 0")
	}
	return p.errorf("%%%d is defined twice", id)
}

// typeNamed returns the type that id must declare.
func (p *parser) typeNamed(id ID) *Type {
	p.expect(id, sortType)
	return p.Type(id)
}
