package randspv

import "github.com/spv2metal/spv2metal/spirv"

// function is a function, and the state of its generation.
type function struct {
	id     spirv.ID
	result *typ
	params []*typ
	called bool

	head, body section // head ends with the variables; body starts with the rest of the first block
	setup      section // the first stores to variables
	locals     []value
	used       map[spirv.ID]bool
	nesting    int // of expressions
}

func (g *generator) beginFunction(result *typ, params []*typ, control spirv.FunctionControl) *function {
	g.fn = &function{id: g.newID(), result: result, params: params, used: map[spirv.ID]bool{}}
	g.name(g.fn.id)
	signature := g.declareOnce(spirv.OpTypeFunction, nil, append([]uint32{result.id}, typeIDs(params)...)...)
	g.fn.head.add(spirv.OpFunction, result.id, g.fn.id, uint32(control), signature)
	g.at = flow{block: g.newID()}
	for _, t := range params {
		param := g.offer(value{g.newID(), t})
		g.fn.head.add(spirv.OpFunctionParameter, t.id, param.id)
		if t.kind == spirv.KindPointer {
			g.decorate(param.id, spirv.DecorationAliased)
		}
	}
	g.fn.head.add(spirv.OpLabel, g.at.block)
	return g.fn
}

func (g *generator) endFunction() {
	g.do(spirv.OpFunctionEnd)
	for _, s := range []section{g.fn.head, g.fn.setup, g.fn.body} {
		g.functions = append(g.functions, s...)
	}
}

// beginRegisters starts the hash, from a value that differs between invocations, and count other registers.
func (g *generator) beginRegisters(count int) {
	g.at.registers = []value{g.offer(g.mix(g.load(g.trace), g.invocation()))}
	for len(g.at.registers) <= count {
		t := g.anyTypeOrPointer()
		// Registers come in pairs of one type, so that they can swap.
		for range g.between(1, 2) {
			g.at.registers = append(g.at.registers, g.anyValue(t))
		}
	}
}

func (g *generator) generateFunction() {
	result := g.void()
	if !g.oneIn(3) {
		result = g.anyTypeOrPointer()
	}
	params := make([]*typ, g.IntN(4))
	for i := range params {
		params[i] = g.anyParameterType()
		if i > 0 && g.oneIn(4) {
			params[i] = params[i-1]
		}
	}
	fn := g.beginFunction(result, params, oneOf(g, spirv.FunctionControlNone, spirv.FunctionControlDontInline))
	if g.oneIn(2) {
		g.local(g.anyType())
	}
	g.beginRegisters(g.IntN(3))
	g.statements(g.between(3, 12), scope{mayReturn: true})
	if g.at.reachable() {
		g.observeUnused(0)
		for _, v := range append(g.fn.locals, g.at.registers[1:]...) {
			g.observe(v)
		}
		g.returnStatement()
	}
	g.endFunction()
	g.callees = append(g.callees, fn)
}

// generateReader adds a function that writes only to its own variables, so that a call to it may move, but not past a write.
func (g *generator) generateReader() {
	fn := g.beginFunction(g.uint(), []*typ{g.anyParameterType()}, spirv.FunctionControlNone)
	param := g.at.available[0]
	g.beginRegisters(0)
	g.variableStatement()
	g.observe(param)
	g.observe(g.load(g.anyPlace()))
	g.terminate(spirv.OpReturnValue, g.at.registers[0].id)
	g.endFunction()
	g.callees = append(g.callees, fn)
}

func (g *generator) anyParameterType() *typ {
	if g.oneIn(3) {
		return g.pointer(g.anyType(), spirv.StorageClassFunction)
	}
	if r := oneOf(g, g.memory...); r.variable.storage == spirv.StorageClassPrivate {
		return r.variable.typ
	}
	return g.anyTypeOrPointer()
}

func (g *generator) variable(t *typ, initializer ...spirv.ID) value {
	v := value{g.newID(), g.pointer(t, spirv.StorageClassFunction)}
	g.fn.head.add(spirv.OpVariable, append([]uint32{v.typ.id, v.id, uint32(spirv.StorageClassFunction)}, initializer...)...)
	g.name(v.id)
	return v
}

// local declares a variable that holds a value from the start of the function.
func (g *generator) local(t *typ) value {
	var v value
	if first := g.anyConstant(t); g.oneIn(2) {
		v = g.variable(t, first.id)
	} else {
		v = g.variable(t)
		g.fn.setup.add(spirv.OpStore, v.id, first.id)
	}
	g.fn.locals = append(g.fn.locals, v)
	return v
}

func (g *generator) call(callee *function) value {
	callee.called = true
	operands := []uint32{callee.id}
	for _, t := range callee.params {
		operands = append(operands, g.argument(t))
	}
	return g.emit(spirv.OpFunctionCall, callee.result, operands...)
}

// argument passes only whole variables in the storage classes that lack variable pointers.
func (g *generator) argument(t *typ) spirv.ID {
	if t.kind != spirv.KindPointer || t.storage != spirv.StorageClassFunction && t.storage != spirv.StorageClassPrivate {
		return g.operand(t)
	}
	for _, r := range g.regions() {
		if r.variable.typ == t {
			return r.variable.id
		}
	}
	return g.local(t.pointee).id
}

func (g *generator) callStatement() {
	if len(g.callees) == 0 {
		return
	}
	if result := g.call(oneOf(g, g.callees...)); result.kind != spirv.KindVoid {
		g.offer(result)
	}
}

// storeResultStatement stores what a call returns to a place that was chosen before it, which the call may change.
func (g *generator) storeResultStatement() {
	for _, callee := range g.callees {
		if p, ok := g.findPlace(func(t *typ) bool { return t.plain == callee.result }, writableClasses...); ok {
			g.store(p, g.call(callee))
			return
		}
	}
}

func (g *generator) returnStatement() {
	if g.fn.result.kind == spirv.KindVoid {
		g.flushHash()
		g.terminate(spirv.OpReturn)
		return
	}
	result := g.operand(g.fn.result)
	g.flushHash()
	g.terminate(spirv.OpReturnValue, result)
}
