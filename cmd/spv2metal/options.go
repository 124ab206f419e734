package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// translationFlags are the flags that fill msl.Options. Every subcommand that translates shares them.
type translationFlags struct {
	base  msl.Options
	specs []specValue

	likeSPIRVCross, decorationBinding, ios, argumentBuffers bool

	order    *msl.SlotOrder
	tier     msl.ArgumentBufferTier
	slotFile string

	previousFiles []string
	previous      []previousShader
}

// specValue is a --spec flag. The value stays text until a module gives it a type.
type specValue struct {
	id   uint32
	text string
}

// addTranslationFlags declares the flags. Call resolve once they are parsed, then options for each module.
func addTranslationFlags(flags *pflag.FlagSet) *translationFlags {
	t := &translationFlags{tier: msl.ArgumentBuffersTier2}
	o := &t.base
	flags.StringVar(&o.Entry, "entry", "", "only the entry points called `NAME`")
	flags.Func("stage", "only the entry points of `STAGE`: vert, tesc, tese, frag, comp, task or mesh",
		func(text string) error { return o.Stage.UnmarshalText([]byte(text)) })
	flags.Var(&wordsValue{"OLD NEW STAGE", t.addRename}, "rename-entry-point", "name the Metal function NEW")
	flags.Func("spec", "fix a specialization constant: `ID=VALUE`", t.addSpec)
	flags.Func("msl-version", "use nothing newer than MSL `VERSION`, such as 2.1 or 20100",
		func(text string) error { return o.MaxVersion.UnmarshalText([]byte(text)) })
	flags.BoolVar(&t.ios, "msl-ios", false, "translate for iOS")

	flags.BoolVar(&t.likeSPIRVCross, "msl", false, "SPIRV-Cross's defaults: the first entry point, its slot order")
	flags.Func("slots", "give slots in `ORDER`: default, binding, sdl or spirv-cross", func(text string) error {
		t.order = new(msl.SlotOrder)
		return t.order.UnmarshalText([]byte(text))
	})
	flags.BoolVar(&t.decorationBinding, "msl-decoration-binding", false, "the same as --slots binding")
	flags.StringVar(&t.slotFile, "slot-map", "", "take slots from `FILE`")
	flags.Func("hidden-buffer", "move a hidden buffer: `KIND=SLOT`", t.addHiddenSlot)
	flags.BoolVar(&t.argumentBuffers, "msl-argument-buffers", false, "put set N in an argument buffer at buffer(N)")
	flags.Func("msl-argument-buffer-tier", "keep to tier `N`+1: 0 for tier 1, 1 for tier 2 (the default)", t.setTier)
	flags.Var(&wordsValue{"SET BINDING", t.addDynamicBuffer}, "msl-dynamic-buffer",
		"offset this buffer at run time; turns argument buffers on")

	flags.BoolVar(&o.FlipVertexY, "flip-vert-y", false, "negate the position's y")
	flags.BoolVar(&o.FixupClipSpace, "fixup-clipspace", false, "map the position's depth from [-w, w] to [0, w]")
	flags.BoolVar(&o.VertexForTessellation, "msl-vertex-for-tessellation", false,
		"make vertex shaders kernels that feed tessellation")
	flags.Func("index-bits", "make such a kernel serve indexed draws: `BITS` is 16 or 32", t.setIndexBits)
	flags.Func("tessellation-domain", "`DOMAIN` is triangle or quad, for a stage whose module does not say", t.setDomain)
	flags.Func("previous-stage", "read a tessellation stage's inputs as the shader in `FILE` writes them", appendTo(&t.previousFiles))
	flags.BoolVar(&o.PreviousStageMatches, "previous-stage-matches", false, "assert that the stage before writes just what this one declares")
	flags.BoolVar(&o.Multiview, "msl-multiview", false, "draw each view as an instance, to its own layer")
	flags.BoolVar(&o.FramebufferFetch, "msl-framebuffer-fetch", false, "read input attachments from color attachments")
	flags.BoolVar(&o.PadFragmentOutputs, "msl-pad-fragment-output", false, "widen color outputs to four components")
	flags.BoolVar(&o.BoundsChecks, "bounds-checks", false, "read zero and write nothing out of bounds")
	flags.BoolVar(&o.LineDirectives, "emit-line-directives", false, "emit #line where the module has source lines")
	return t
}

func (t *translationFlags) addSpec(text string) error {
	number, value, ok := strings.Cut(text, "=")
	if !ok {
		return fmt.Errorf("%q is not ID=VALUE, such as 0=64", text)
	}
	id, err := parseIndex(number)
	t.specs = append(t.specs, specValue{id, value})
	return err
}

func (t *translationFlags) addRename(words []string) error {
	rename := msl.Rename{From: words[0], To: words[1]}
	err := rename.Stage.UnmarshalText([]byte(words[2]))
	t.base.Renames = append(t.base.Renames, rename)
	return err
}

func (t *translationFlags) addHiddenSlot(text string) error {
	name, number, ok := strings.Cut(text, "=")
	if !ok {
		return fmt.Errorf("%q is not KIND=SLOT, such as buffer-sizes=12", text)
	}
	var kind msl.HiddenKind
	if err := kind.UnmarshalText([]byte(name)); err != nil {
		return err
	}
	slot, err := parseIndex(number)
	if t.base.HiddenSlots == nil {
		t.base.HiddenSlots = map[msl.HiddenKind]uint32{}
	}
	t.base.HiddenSlots[kind] = slot
	return err
}

// setTier counts from 0, as SPIRV-Cross and MTLArgumentBuffersTier do.
func (t *translationFlags) setTier(text string) error {
	switch text {
	case "0":
		t.tier = msl.ArgumentBuffersTier1
	case "1":
		t.tier = msl.ArgumentBuffersTier2
	default:
		return fmt.Errorf("give 0 for tier 1 or 1 for tier 2, not %q", text)
	}
	return nil
}

func (t *translationFlags) setIndexBits(text string) error {
	if t.base.IndexBits, _ = strconv.Atoi(text); t.base.IndexBits != 16 && t.base.IndexBits != 32 {
		return fmt.Errorf("give 16 or 32, not %q", text)
	}
	return nil
}

func (t *translationFlags) setDomain(text string) error {
	if t.base.Domain = msl.Domain(strings.ToLower(text)); t.base.Domain != msl.Triangle && t.base.Domain != msl.Quad {
		return fmt.Errorf("give %s or %s, not %q", msl.Triangle, msl.Quad, text)
	}
	return nil
}

func (t *translationFlags) addDynamicBuffer(words []string) error {
	set, err := parseIndex(words[0])
	if err != nil {
		return err
	}
	binding, err := parseIndex(words[1])
	t.argumentBuffers = true
	t.base.DynamicOffsets = append(t.base.DynamicOffsets, msl.Binding{Set: set, Binding: binding})
	return err
}

func parseIndex(text string) (uint32, error) {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number from 0 to 4294967295", text)
	}
	return uint32(n), nil
}

// resolve settles the flags that depend on each other, and reads the files that they name.
func (t *translationFlags) resolve() error {
	o := &t.base
	switch {
	case t.order != nil && t.decorationBinding && *t.order != msl.SlotsEqualBindings:
		return usageError(fmt.Sprintf("--msl-decoration-binding contradicts --slots %v", *t.order))
	case t.order != nil:
		o.SlotOrder = *t.order
	case t.decorationBinding:
		o.SlotOrder = msl.SlotsEqualBindings
	case t.likeSPIRVCross:
		o.SlotOrder = msl.SlotsLikeSPIRVCross
	}
	if t.ios {
		o.Platform = msl.IOS
	}
	if t.argumentBuffers {
		o.ArgumentBuffers = t.tier
	}
	if o.IndexBits != 0 && !o.VertexForTessellation {
		return usageError("--index-bits needs --msl-vertex-for-tessellation")
	}
	if err := t.readPreviousStages(); err != nil {
		return err
	}
	if t.slotFile == "" {
		return nil
	}
	data, err := readFile(t.slotFile)
	if err == nil {
		o.SlotMap, err = msl.ParseSlotMap(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", t.slotFile, err)
	}
	return nil
}

// options returns the options for one module. It is safe from many goroutines.
func (t *translationFlags) options(module *spirv.Module) (msl.Options, error) {
	o := t.base
	if len(t.specs) > 0 {
		o.Spec = make(map[uint32]uint64, len(t.specs))
	}
	for _, spec := range t.specs {
		if t.previousHasSpecID(spec.id) && !hasSpecID(module, spec.id) {
			continue
		}
		bits, err := module.ParseSpec(spec.id, spec.text)
		if err != nil {
			return o, fmt.Errorf("--spec: %w", err)
		}
		o.Spec[spec.id] = bits
	}
	err := t.chooseEntry(module, &o)
	if err == nil && len(t.previous) > 0 {
		o.PreviousStage, err = t.previousStage(module, o)
	}
	return o, err
}

// errTessellationDiffers keeps the promise of --msl: that host code written for SPIRV-Cross goes on working.
var errTessellationDiffers = errors.New("--msl cannot keep SPIRV-Cross's interface for a tessellation stage, " +
	"whose inputs come from buffers here and not from attributes: drop --msl, add --slots spirv-cross, " +
	"and bind as docs/tessellation.md says")

// chooseEntry checks --entry and --stage against the module and, under --msl, narrows them to one entry point.
func (t *translationFlags) chooseEntry(module *spirv.Module, o *msl.Options) error {
	if o.Entry == "" && !t.likeSPIRVCross || len(module.EntryPoints) == 0 {
		return nil
	}
	// SPIRV-Cross renames first, so scripts written for it give --entry the new name.
	renamed := slices.IndexFunc(o.Renames, func(r msl.Rename) bool {
		return r.To == o.Entry && (o.Stage == "" || o.Stage == r.Stage) && findEntry(module, r.From, r.Stage) != nil
	})
	if renamed >= 0 && o.Entry != "" {
		o.Entry, o.Stage = o.Renames[renamed].From, o.Renames[renamed].Stage
	}
	entry := findEntry(module, o.Entry, o.Stage)
	if entry == nil {
		return noSuchEntry(module, o.Entry, o.Stage)
	}
	if t.likeSPIRVCross {
		o.Entry, o.Stage = entry.Name, msl.StageOf(entry.Model)
		if o.Stage == msl.TessellationControl || o.Stage == msl.TessellationEvaluation {
			return errTessellationDiffers
		}
	}
	return nil
}

// findEntry returns the first entry point of that name and stage, either of which may be empty.
func findEntry(module *spirv.Module, name string, stage msl.Stage) *spirv.EntryPoint {
	for i := range module.EntryPoints {
		entry := &module.EntryPoints[i]
		if (name == "" || name == entry.Name) && (stage == "" || stage == msl.StageOf(entry.Model)) {
			return entry
		}
	}
	return nil
}

func noSuchEntry(module *spirv.Module, name string, stage msl.Stage) error {
	var names, described []string
	for _, entry := range module.EntryPoints {
		label := string(msl.StageOf(entry.Model))
		if stage == "" || label == string(stage) {
			names = append(names, entry.Name)
		}
		if label == "" {
			label = entry.Model.String()
		}
		described = append(described, fmt.Sprintf("%q (%s)", entry.Name, label))
	}
	wanted := strings.TrimSpace(string(stage) + " entry point")
	if name != "" {
		wanted += " " + strconv.Quote(name)
	}
	return fmt.Errorf("no %s: the module has %s%s", wanted, strings.Join(described, ", "), didYouMean(name, names))
}
