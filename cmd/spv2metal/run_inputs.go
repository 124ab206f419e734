package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/internal/pixels"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const inputFlagsHelp = `  --groups X[,Y[,Z]]                       workgroups to dispatch
  --buffer SET:BINDING=FILE|zero:BYTES     SET:BINDING:INDEX in an array
  --image SET:BINDING=FILE.png|zero:WxH    zero:WxHxN for N layers or slices
  --slices SET:BINDING=N                   the PNG is N of those, top to bottom
  --sampler SET:BINDING=nearest|linear[,clamp|repeat|mirror|border]
  --push FILE|zero:BYTES                   push constants
  --spec ID=VALUE                          a specialization constant
`

// inputFlags are the flags that give a shader its inputs.
type inputFlags struct {
	groups                   [3]uint32
	push                     string
	buffers, images, slicing []assignment
	samplers                 map[interp.Binding]*interp.Sampler
}

// assignment is the value of a flag of the form SET:BINDING=TEXT.
type assignment struct {
	binding interp.Binding
	text    string
}

func addInputFlags(flags *pflag.FlagSet) *inputFlags {
	f := &inputFlags{samplers: map[interp.Binding]*interp.Sampler{}}
	flags.Func("groups", "dispatch `X,Y,Z` workgroups", func(text string) (err error) {
		f.groups, err = parseExtents(text, ",", "X,Y,Z, such as 4,4")
		return err
	})
	flags.StringVar(&f.push, "push", "", "take push constants from `FILE`")
	flags.Func("buffer", "bind a buffer: `SET:BINDING=FILE`", appendAssignment(&f.buffers))
	flags.Func("image", "bind an image: `SET:BINDING=FILE`", appendAssignment(&f.images))
	flags.Func("slices", "split a picture: `SET:BINDING=N`", appendAssignment(&f.slicing))
	flags.Func("sampler", "bind a sampler: `SET:BINDING=FILTER`", f.addSampler)
	return f
}

// parseExtents reads one to three positive numbers. Those left out are 1.
func parseExtents(text, separator, form string) ([3]uint32, error) {
	extents := [3]uint32{1, 1, 1}
	for i, word := range strings.Split(strings.ToLower(text), separator) {
		extent, err := parseIndex(strings.TrimSpace(word))
		if err != nil || extent == 0 || i >= len(extents) {
			return extents, fmt.Errorf("%q is not %s, with each number at least 1", text, form)
		}
		extents[i] = extent
	}
	return extents, nil
}

func parseBinding(text string) (interp.Binding, error) {
	var numbers [3]uint32
	words := strings.Split(text, ":")
	for i, word := range words {
		number, err := parseIndex(word)
		if err != nil || len(words) < 2 || len(words) > len(numbers) {
			return interp.Binding{}, fmt.Errorf("%q is not SET:BINDING, such as 0:1", text)
		}
		numbers[i] = number
	}
	return interp.Binding{Set: numbers[0], Binding: numbers[1], Element: numbers[2]}, nil
}

func parseAssignment(text string) (a assignment, err error) {
	place, value, _ := strings.Cut(text, "=")
	if a.binding, err = parseBinding(place); err == nil && value == "" {
		err = fmt.Errorf("%q needs = and a value after the binding", text)
	}
	a.text = value
	return a, err
}

func appendAssignment(list *[]assignment) func(string) error {
	return func(text string) error {
		a, err := parseAssignment(text)
		if err == nil && slices.ContainsFunc(*list, func(other assignment) bool { return other.binding == a.binding }) {
			err = fmt.Errorf("%v is given twice", a.binding)
		}
		*list = append(*list, a)
		return err
	}
}

func defaultSampler() *interp.Sampler {
	return &interp.Sampler{MinFilter: interp.FilterLinear, MagFilter: interp.FilterLinear, Compare: interp.CompareLessEqual}
}

func (f *inputFlags) addSampler(text string) error {
	a, err := parseAssignment(text)
	if err != nil {
		return err
	}
	addresses := map[string]interp.AddressMode{
		"clamp": interp.ClampToEdge, "repeat": interp.Repeat, "mirror": interp.MirrorRepeat, "border": interp.ClampToBorder,
	}
	sampler := defaultSampler()
	for word := range strings.SplitSeq(strings.ToLower(a.text), ",") {
		switch address, isAddress := addresses[word]; {
		case isAddress:
			sampler.Address = [3]interp.AddressMode{address, address, address}
		case word == "nearest":
			sampler.MinFilter, sampler.MagFilter = interp.FilterNearest, interp.FilterNearest
		case word != "linear":
			return fmt.Errorf("%q is not nearest, linear, clamp, repeat, mirror or border", word)
		}
	}
	f.samplers[a.binding] = sampler
	return nil
}

// loaded is what the input flags name, read once however many shaders use it.
type loaded struct {
	*inputFlags
	push  []byte
	files map[string][]byte
}

func (f *inputFlags) load() (l loaded, err error) {
	l = loaded{inputFlags: f, files: map[string][]byte{}}
	for _, a := range f.slicing {
		if !slices.ContainsFunc(f.images, func(image assignment) bool { return image.binding == a.binding }) {
			return l, usageError(fmt.Sprintf("--slices %v needs --image %v", a.binding, a.binding))
		}
	}
	if f.push != "" {
		if l.push, err = readBytes(f.push); err != nil {
			return l, err
		}
	}
	for i, a := range slices.Concat(f.buffers, f.images) {
		if _, isZero := cutZero(a.text); i < len(f.buffers) || !isZero {
			if l.files[a.text], err = readBytes(a.text); err != nil {
				return l, err
			}
		}
	}
	return l, nil
}

func cutZero(text string) (size string, isZero bool) {
	return strings.CutPrefix(strings.ToLower(text), "zero:")
}

// readBytes reads FILE or makes zero:BYTES.
func readBytes(source string) ([]byte, error) {
	if size, isZero := cutZero(source); isZero {
		count, err := strconv.Atoi(size)
		if err != nil || count < 1 || count > pixels.MaxBytes {
			return nil, usageError(fmt.Sprintf("%q is not zero:BYTES with a size from 1 to %d", source, pixels.MaxBytes))
		}
		return make([]byte, count), nil
	}
	data, err := readFile(source)
	if err == nil && len(data) == 0 {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return data, nil
}

// shaderView is what the input flags need to know about a module.
type shaderView struct {
	module    *spirv.Module
	variables []layout.Variable
	// translation is nil if the module does not translate.
	translation *msl.Result
}

// find returns the first variable at a binding that is of the right sort.
func (s shaderView) find(binding interp.Binding, sort string, is func(*layout.Variable) bool) (*layout.Variable, error) {
	var others []string
	for i := range s.variables {
		switch variable := &s.variables[i]; {
		case variable.Push || !is(variable):
		case variable.Views(binding):
			return variable, nil
		default:
			others = append(others, variable.Binding.String())
		}
	}
	if len(others) == 0 {
		return nil, fmt.Errorf("the shader has no %s, at %v or elsewhere", sort, binding)
	}
	return nil, fmt.Errorf("the shader has no %s at %v, only at %s", sort, binding, strings.Join(slices.Compact(others), ", "))
}

func isBuffer(variable *layout.Variable) bool { return variable.Root != nil }

// resources returns a fresh copy of the inputs, in the form that one shader takes them.
func (l loaded) resources(shader shaderView) (interp.Resources, error) {
	resources := interp.Resources{
		Buffers: map[interp.Binding]*interp.Buffer{}, Images: map[interp.Binding]*interp.Image{},
		Samplers: map[interp.Binding]*interp.Sampler{}, Push: l.push,
	}
	if l.push != nil && !slices.ContainsFunc(shader.variables, func(v layout.Variable) bool { return v.Push }) {
		return resources, errors.New("--push: the shader has no push constants")
	}
	for _, a := range l.buffers {
		if _, err := shader.find(a.binding, "buffer", isBuffer); err != nil {
			return resources, fmt.Errorf("--buffer: %w", err)
		}
		resources.Buffers[a.binding] = &interp.Buffer{Data: slices.Clone(l.files[a.text])}
	}
	for _, a := range l.images {
		image, err := l.image(shader, a)
		if err != nil {
			return resources, fmt.Errorf("--image %v=%s: %w", a.binding, a.text, err)
		}
		resources.Images[a.binding] = image
	}
	for binding, sampler := range l.samplers {
		if _, err := shader.find(binding, "sampler", (*layout.Variable).IsSampler); err != nil {
			return resources, fmt.Errorf("--sampler: %w", err)
		}
		resources.Samplers[binding] = sampler
	}
	return resources, nil
}

func (l loaded) image(shader shaderView, a assignment) (*interp.Image, error) {
	variable, err := shader.find(a.binding, "image", (*layout.Variable).IsImage)
	if err != nil {
		return nil, err
	}
	extents := [3]uint32{1, 1, 1}
	size, isZero := cutZero(a.text)
	if isZero {
		extents, err = parseExtents(size, "x", "WIDTHxHEIGHT, such as 64x64")
	} else if i := slices.IndexFunc(l.slicing, func(other assignment) bool { return other.binding == a.binding }); i >= 0 {
		extents[2], err = parseIndex(l.slicing[i].text)
	}
	if err != nil {
		return nil, err
	}
	image := &interp.Image{Format: pixels.FormatFor(shader.module, variable.Type, shader.isDepth(variable))}
	if err := pixels.SetSlices(image, variable.Type.Image, int(extents[2])); err != nil {
		return nil, err
	}
	if isZero {
		image.Width, image.Height = int(extents[0]), int(extents[1])
		return image, pixels.Allocate(image)
	}
	return image, pixels.DecodePNG(image, l.files[a.text])
}

func (s shaderView) isDepth(variable *layout.Variable) bool {
	if s.translation == nil {
		return variable.Type.Image.Depth == 1
	}
	return slices.ContainsFunc(s.translation.EntryPoints, func(entry msl.EntryPoint) bool {
		return slices.ContainsFunc(entry.Resources, func(r msl.Resource) bool {
			return variable.Views(interp.Binding{Set: r.Set, Binding: r.Binding.Binding}) && strings.HasPrefix(r.TextureType, "depth")
		})
	})
}
