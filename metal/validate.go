package metal

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// The lengths of Metal's argument tables.
const (
	BufferSlots  = 31
	TextureSlots = 128
	SamplerSlots = 16
)

// ReferenceBytes is the size of the address or id that a Reference stands for.
const ReferenceBytes = 8

// Validate returns the reason why a device with the given limits cannot run d, or nil. Devices call it themselves.
// A grid with an extent of zero is valid, and runs nothing.
func (d Dispatch) Validate(limits Info) error {
	for _, extent := range [...]int{d.Threadgroups.Width, d.Threadgroups.Height, d.Threadgroups.Depth} {
		if extent < 0 || uint64(extent) > math.MaxUint32 {
			return fmt.Errorf("a grid of %v threadgroups is out of range: each extent is a 32-bit count", d.Threadgroups)
		}
	}
	if err := limits.checkThreadgroup(d.ThreadsPerThreadgroup); err != nil {
		return err
	}
	return d.Bindings.Validate()
}

// Validate checks the slots, and every resource that they hold or refer to.
func (b Bindings) Validate() error {
	seen := map[*Buffer]bool{}
	return errors.Join(
		validateTable("buffer", b.Buffers, BufferSlots, func(buffer *Buffer) error { return buffer.validate(seen) }),
		validateTable("texture", b.Textures, TextureSlots, (*Texture).Validate),
		validateTable("sampler", b.Samplers, SamplerSlots, (*Sampler).Validate),
	)
}

func validateTable[R Buffer | Texture | Sampler](kind string, table map[uint32]*R, slots uint32, validate func(*R) error) error {
	for _, slot := range slices.Sorted(maps.Keys(table)) {
		if slot >= slots {
			return fmt.Errorf("%s(%d): Metal's last %s slot is %d", kind, slot, kind, slots-1)
		}
		if table[slot] == nil {
			return fmt.Errorf("%s(%d) is nil", kind, slot)
		}
		if err := validate(table[slot]); err != nil {
			return fmt.Errorf("%s(%d): %w", kind, slot, err)
		}
	}
	return nil
}

// validate follows references with a work list, because buffers may form long chains and cycles.
func (b *Buffer) validate(seen map[*Buffer]bool) error {
	for pending := []*Buffer{b}; len(pending) > 0; pending = pending[1:] {
		buffer := pending[0]
		if seen[buffer] {
			continue
		}
		seen[buffer] = true
		for _, reference := range buffer.References {
			if err := reference.validate(len(buffer.Data)); err != nil {
				return fmt.Errorf("reference at offset %d: %w", reference.Offset, err)
			}
			if reference.Buffer != nil {
				pending = append(pending, reference.Buffer)
			}
		}
	}
	return nil
}

func (r Reference) validate(length int) error {
	switch {
	case r.Offset < 0 || r.Offset > length-ReferenceBytes:
		return fmt.Errorf("it does not fit in a buffer of %d bytes", length)
	case r.Buffer != nil && r.Texture == nil && r.Sampler == nil:
		return nil
	case r.Buffer == nil && r.Texture != nil && r.Sampler == nil:
		return r.Texture.Validate()
	case r.Buffer == nil && r.Texture == nil && r.Sampler != nil:
		return r.Sampler.Validate()
	}
	return errors.New("it must name exactly one buffer, texture or sampler")
}

// Validate checks that every setting is one of Metal's.
func (s *Sampler) Validate() error {
	switch {
	case s.MinFilter > FilterLinear || s.MagFilter > FilterLinear || s.MipFilter > MipLinear:
		return errors.New("unknown filter")
	case slices.Max(s.Address[:]) > ClampToBorderColor:
		return errors.New("unknown address mode")
	case s.Border > OpaqueWhite:
		return errors.New("unknown border color")
	case s.Compare > CompareAlways:
		return errors.New("unknown compare function")
	case s.MinLOD >= 0 && s.MinLOD <= s.MaxLOD:
		return nil
	}
	return fmt.Errorf("the levels of detail from %v to %v are not a range of mip levels", s.MinLOD, s.MaxLOD)
}

// Validate checks that the shape suits the type, and that Data has the length that the shape gives.
func (t *Texture) Validate() error {
	if err := t.validateShape(); err != nil {
		return err
	}
	if len(t.Data) != t.ByteLength() {
		return fmt.Errorf("a %v %v texture of %v needs %d bytes, and has %d", t.Format, t.Type, t.Size, t.ByteLength(), len(t.Data))
	}
	return nil
}

func (t *Texture) validateShape() error {
	dimensions := t.Type.Dimensions()
	switch {
	case t.Type > TextureBuffer:
		return fmt.Errorf("unknown texture type %d", t.Type)
	case t.Format.BytesPerTexel() == 0:
		return fmt.Errorf("unknown pixel format %d", t.Format)
	case t.Size.Count() == 0 || t.Layers < 1 || t.Levels < 1 || t.Samples < 1:
		return fmt.Errorf("a texture of %v with %d layers, %d levels and %d samples is empty: each must be at least 1",
			t.Size, t.Layers, t.Levels, t.Samples)
	case dimensions < 3 && t.Size.Depth > 1, dimensions < 2 && t.Size.Height > 1, t.Type.IsCube() && t.Size.Width != t.Size.Height:
		return fmt.Errorf("a %v texture cannot be %v", t.Type, t.Size)
	case t.Layers > 1 && !t.Type.IsArray():
		return fmt.Errorf("a %v texture cannot have %d layers", t.Type, t.Layers)
	case t.Samples > 1 && !t.Type.IsMultisample():
		return fmt.Errorf("a %v texture cannot have %d samples", t.Type, t.Samples)
	case t.Levels > t.maxLevels():
		return fmt.Errorf("a %v texture of %v cannot have %d levels: the most is %d", t.Type, t.Size, t.Levels, t.maxLevels())
	}
	return nil
}
