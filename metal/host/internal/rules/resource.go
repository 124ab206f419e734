package rules

import (
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// resource is a parameter that takes slots of an argument table (section 5.2.1).
type resource struct {
	variable *scan.Variable
	table    string // the attribute that names its first slot
	count    int64
}

// slots gives the size of a table on the GPUs that have the most, from the Metal feature set tables.
func slots(table string) int64 {
	switch table {
	case "texture":
		return 128
	case "sampler":
		return 16
	}
	return 31
}

// tableOf returns "" for a type that is not a resource.
func tableOf(t scan.Type) (table string, count int64) {
	switch {
	case t.Indirect() && t.Space == "threadgroup":
		return "threadgroup", 1
	case t.Indirect():
		return "buffer", 1
	case t.Struct != nil:
	case t.Name == "array" && len(t.Args) == 2:
		table, count = tableOf(t.Args[0])
		return table, bounded(count * bounded(t.Args[1].Value))
	case strings.HasPrefix(t.Name, "texture") || strings.HasPrefix(t.Name, "depth"):
		return "texture", 1
	case t.Name == "sampler":
		return "sampler", 1
	case strings.HasSuffix(t.Name, "acceleration_structure") || strings.HasSuffix(t.Name, "_function_table"):
		return "buffer", 1
	}
	return "", 0
}

// bounded keeps a count positive, and small enough to multiply.
func bounded(count int64) int64 { return min(max(count, 1), 1<<31) }

// resource checks v if it is one, and reports whether it is.
func (s *signature) resource(v *scan.Variable) bool {
	t := v.Type
	if t.Dims != nil && t.Space != "" { // an array parameter is a pointer
		t.Pointer = true
	}
	table, count := tableOf(t)
	if table == "" {
		return false
	}
	allowed := table + " function_constant"
	if table == "texture" || t.Space == "device" {
		allowed += " raster_order_group"
	}
	s.allow(v.Attributes, allowed, "a "+strings.TrimSpace(t.Space+" "+table)+" parameter")
	switch {
	case table == "threadgroup" && s.inputs&(kernelIn|objectIn|fragmentIn) == 0:
		s.errorf(v.Pos, "threadgroup memory cannot be %v", s.inputs)
	case t.Indirect() && !listed("device constant threadgroup", t.Space):
		s.errorf(v.Pos, "%s must be in the device, constant or threadgroup address space", v.Name)
	case t.Indirect() && table == "buffer":
		s.buffer(*v)
	case t.Name == "array" && table == "texture":
		s.need(v.Pos, "an array of textures", since{v20, v12})
	case t.Name == "array":
		s.need(v.Pos, "an array of "+table+"s", everywhere(v20))
	}
	r := resource{v, table, count}
	if a, ok := v.Attributes.Find(table); !ok {
		s.unplaced = append(s.unplaced, r)
	} else if first, known := s.index(a, slots(table)-1); known {
		s.place(r, first)
	}
	return true
}

func (s *signature) place(r resource, first int64) {
	if last := first + r.count - 1; last >= slots(r.table) {
		s.errorf(r.variable.Pos, "%s reaches %s slot %d, and the last is %d", r.variable.Name, r.table, last, slots(r.table)-1)
		return
	}
	for slot := first; slot < first+r.count; slot++ {
		if !s.take(claim{key: indexed(r.table, slot)}, *r.variable) {
			return
		}
	}
}

// assignSlots gives each resource without a slot the first ones that are free.
func (s *signature) assignSlots() {
	for _, r := range s.unplaced {
		first := int64(0)
		for slot := first; slot < min(first+r.count, slots(r.table)); slot++ {
			if _, taken := s.claims[claim{key: indexed(r.table, slot)}]; taken {
				first = slot + 1
			}
		}
		s.place(r, first)
		r.variable.Attributes = append(r.variable.Attributes, scan.Attribute{
			Name: r.table, Args: []string{strconv.FormatInt(first, 10)}, Value: first, Known: true, Pos: r.variable.Pos,
		})
	}
}

func (s *signature) buffer(v scan.Variable) {
	pointee := v.Type
	pointee.Pointer, pointee.Reference = false, false
	held := s.contentsOf(pointee)
	if held.longs {
		s.need(v.Pos, "a buffer that holds 64-bit integers", everywhere(v23)) // section 2.8
	}
	if held.resources {
		s.need(v.Pos, "an argument buffer", everywhere(v20))
	}
}

// contents summarizes what a type holds.
type contents struct {
	ids                        int64 // how many it takes in an argument buffer (section 2.13)
	longs, resources, matrices bool
}

func (c *checker) contentsOf(t scan.Type) contents {
	held := contents{ids: 1}
	switch table, _ := tableOf(t); {
	case t.Name == "array" && len(t.Args) == 2 && !t.Indirect():
		held = c.contentsOf(t.Args[0])
		held.ids = bounded(held.ids * bounded(t.Args[1].Value))
	case table != "":
		held.resources = true
	case t.Struct != nil:
		held = c.layouts[t.Struct]
	default:
		scalar, _ := t.Numeric()
		held.matrices = isMatrix(t.Name)
		held.longs = scalar == "long" || scalar == "ulong"
	}
	for _, size := range t.Dims {
		held.ids = bounded(held.ids * bounded(size))
	}
	return held
}

// structure checks the members of any struct (sections 2.12 and 2.13).
func (c *checker) structure(s *scan.Struct) (all contents) {
	for _, v := range s.Members {
		if !v.Type.Indirect() && v.Type.Space != "" {
			c.errorf(v.Pos, "member %s cannot have an address space, because it is not a pointer", v.Name)
		}
		if a, ok := v.Attributes.Find("id"); ok {
			if id, known := c.index(a, 1<<32-1); known && id < all.ids {
				c.errorf(a.Pos, "[[%v]] must be at least %d, to follow the members before it", a, all.ids)
			} else if known {
				all.ids = id
			}
		}
		held := c.contentsOf(v.Type)
		all = contents{
			bounded(all.ids + held.ids), all.longs || held.longs, all.resources || held.resources, all.matrices || held.matrices,
		}
	}
	return all
}
