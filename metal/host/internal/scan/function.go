package scan

import (
	"strconv"
	"strings"
)

// function reads a function from its parameter list on. head holds its name, return type and leading attributes.
func (p *parser) function(namespace string, s specifiers, head Variable, name int, owner *Struct) {
	f := &Function{Stage: s.stage, Name: namespace + head.Name, Return: head.Type, Pos: head.Pos}
	for _, a := range head.Attributes {
		if stage := Stage(a.Name); f.Stage == "" && (stage.IsCompute() || stage == Vertex || stage == Fragment) {
			f.Stage = stage
		}
	}
	open, end := p.at, p.Partner(p.at)
	if f.Stage != "" {
		f.Params = p.parameters(end)
	}
	p.takeAttributes(open+1, end) // they mean nothing on an ordinary function
	p.at = end + 1
	p.skipTo("{", ";")
	f.Attributes = append(head.Attributes, p.takeAttributes(end+1, p.at)...)
	body := Body{Name: name, Open: p.at, Close: p.Partner(p.at)}
	defined := p.Text(p.at) == "{"
	p.skipDeclaration()

	if f.Stage == "" || owner != nil {
		p.Loose = append(p.Loose, f.Attributes...)
	} else {
		if p.inTemplate && p.err == nil {
			p.err = f.Pos.Errorf("the host device cannot compile %s, an entry function that is a template", f.Name)
		}
		if s.stage != "" {
			p.edits.replace(s.stageToken, "")
		}
		if defined {
			body.Entry = f
			p.entry(f, namespace, name)
		}
	}
	if defined && owner == nil {
		p.Bodies = append(p.Bodies, body)
	}
}

// entry records f. It gets a new name because OpenCL links a kernel by its bare name, which the C library may have.
func (p *parser) entry(f *Function, namespace string, name int) {
	symbol := "__entry" + strconv.Itoa(len(p.Functions)) + "_" + p.Text(name)
	f.Symbol = namespace + symbol
	if f.Stage.IsCompute() { // only an OpenCL kernel can declare threadgroup variables
		symbol = "__kernel " + symbol
	}
	p.edits.replace(name, symbol)
	if a, ok := f.Attributes.Find("host_name"); ok && len(a.Args) == 1 {
		f.Name = strings.Trim(a.Args[0], `"`)
	}
	p.Functions = append(p.Functions, f)
}

func (p *parser) parameters(end int) (params []Variable) {
	for p.at++; p.at < end; p.at++ {
		start := p.at
		s := p.specifiers()
		leading := p.takeAttributes(start, p.at)
		v, _ := p.declarator(s)
		v.Attributes = append(leading, v.Attributes...)
		if v.Type.Name != "void" || v.Type.Pointer {
			params = append(params, v)
		}
		p.skipTo(",")
	}
	return params
}
