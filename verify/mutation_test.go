package verify

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

var (
	mutantCount = flag.Int("mutants", 200, "how many mutants the tests of SPV2METAL_CORPUS draw")
	mutantSeed  = flag.Uint64("mutant-seed", 1, "the seed that draws them")
)

// mutant is a source with one small change.
type mutant struct {
	kind       string
	start, end int
	text       string
}

var tokens = regexp.MustCompile(`//.*|#.*|static_assert.*|(?:buffer|texture|sampler|attribute|color)\(\d+\)|locn\d+|\[\[[a-z_]+\]\]|` +
	`\[[A-Za-z_][\w.]*\]|\.[xyzw]{1,4}\b|0x[\da-f]+u?|\d+\.?\d*(?:e[-+]?\d+)?[fhu]?|[A-Za-z_]\w*| (?:[-+*/<>=!&|]=?|&&|\|\||<<|>>) `)

var arrayDeclaration = regexp.MustCompile(`^\s*(threadgroup |constant |const )?[\w:]*[^n\s] \w+(\[\d+\])*\[$`)

// mutantsOf lists one change of every operator, constant, index and slot in a source.
func mutantsOf(source string) (mutants []mutant) {
	operators := map[string]string{
		"+": "-", "-": "+", "*": "/", "/": "*", "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "<": ">", ">": "<", "<=": ">", ">=": "<",
		"==": "!=", "!=": "==", "&&": "||", "||": "&&", "&": "|", "|": "&", "<<": ">>", ">>": "<<",
	}
	digits := regexp.MustCompile(`\d+`)
	increment := func(text string) string {
		return digits.ReplaceAllStringFunc(text, func(number string) string {
			value, _ := strconv.Atoi(number)
			return strconv.Itoa(value + 1)
		})
	}
	for _, span := range tokens.FindAllStringIndex(source, -1) {
		token, before := source[span[0]:span[1]], source[:span[0]]
		add := func(kind, text string) { mutants = append(mutants, mutant{kind, span[0], span[1], text}) }
		// A number in a type's declaration is not arithmetic: a longer array is the same program.
		line := before[strings.LastIndexByte(before, '\n')+1:]
		inType := strings.LastIndex(before, "\nstruct ") > strings.LastIndex(before, "\n}") ||
			strings.Count(line, "array<") > strings.Count(line, ">") || arrayDeclaration.MatchString(line)
		switch first := token[0]; {
		case first == '/' || first == '#' || strings.HasPrefix(token, "static_assert") || strings.HasPrefix(token, "[["):
		case strings.HasSuffix(token, ")") || strings.HasPrefix(token, "locn"):
			add("slot", increment(token))
		case inType:
		case first == ' ' && operators[strings.TrimSpace(token)] != "":
			add("operator", " "+operators[strings.TrimSpace(token)]+" ")
		case first == '[':
			add("index", strings.TrimSuffix(token, "]")+" + 1]")
		case first == '.':
			add("index", "."+map[byte]string{'x': "y", 'y': "x", 'z': "y", 'w': "z"}[token[1]]+token[2:])
		case first < '0' || first > '9':
		case strings.HasPrefix(token, "0x"):
			add("constant", "("+token+" ^ 1u)")
		case strings.ContainsAny(token, ".ef"):
			suffix := token[len(strings.TrimRight(token, "fh")):]
			value, _ := strconv.ParseFloat(strings.TrimSuffix(token, suffix), 64)
			if value *= 2; value == 0 {
				value = 1
			}
			add("constant", strconv.FormatFloat(value, 'e', -1, 32)+suffix)
		case strings.HasSuffix(before, "["):
			add("index", increment(token))
		default:
			add("constant", increment(token))
		}
	}
	return mutants
}

func (m mutant) apply(source string) string { return source[:m.start] + m.text + source[m.end:] }

func (m mutant) describe(source string) string {
	start := strings.LastIndexByte(source[:m.start], '\n') + 1
	rest, _, _ := strings.Cut(source[m.end:], "\n")
	return fmt.Sprintf("line %d: %s{%s => %s}%s", strings.Count(source[:start], "\n")+1,
		strings.TrimSpace(source[start:m.start]), source[m.start:m.end], m.text, rest)
}

// target is a shader whose inputs are searched for once, however many of its mutants run.
type target struct {
	check
	path    string
	cases   []*inputs.Case
	mutants []mutant
}

func targetsIn(t *testing.T, device metal.Device, paths []string, stages ...msl.Stage) (targets []*target) {
	for _, path := range paths {
		module := spvtest.Load(t, path)
		if len(module.EntryPoints) != 1 || !slices.Contains(stages, msl.StageOf(module.EntryPoints[0].Model)) {
			continue
		}
		if checks, err := newChecks(device, module, Options{}); err == nil {
			targets = append(targets, &target{check: checks[0], path: path, mutants: mutantsOf(checks[0].translation.Source)})
		}
	}
	return targets
}

// verdictOn does what Shader does with Options.Source.
func (s *target) verdictOn(t *testing.T, source string) (Verdict, error) {
	if s.cases == nil {
		var err error
		if s.cases, err = s.search(t.Context()); err != nil {
			return Undecided, nil
		}
	}
	c := s.check
	c.translation = new(*s.translation)
	c.translation.Source = source
	builder := c.newBuilder()
	defer builder.close()
	pipeline, err := builder.build(t.Context(), c.entry, nil)
	if err != nil {
		return "", err
	}
	defer pipeline.Close()
	report, err := c.judge(t.Context(), builder, pipeline, s.cases)
	return report.Verdict, err
}

// testMutants draws a shader and then one of its mutants, until count have compiled. It logs those that survive.
func testMutants(t *testing.T, paths []string, count int, stages ...msl.Stage) {
	device := hosttest.OpenToRun(t)
	device.TimeLimit = 3 * time.Second
	targets, random := targetsIn(t, device, paths, stages...), rand.New(rand.NewPCG(*mutantSeed, 0))
	drawn, caught := map[string]int{}, map[string]int{}
	for drawn["all"] < count {
		if targets = slices.DeleteFunc(targets, func(s *target) bool { return len(s.mutants) == 0 }); len(targets) == 0 {
			t.Fatal("the shaders have too few mutants")
		}
		s := targets[random.IntN(len(targets))]
		i := random.IntN(len(s.mutants))
		m, source := s.mutants[i], s.translation.Source
		s.mutants = slices.Delete(s.mutants, i, i+1)
		verdict, err := s.verdictOn(t, m.apply(source))
		if _, rejected := errors.AsType[*metal.CompileError](err); rejected {
			continue
		} else if err != nil {
			t.Fatalf("%s: %s: %v", s.path, m.describe(source), err)
		}
		drawn["all"]++
		drawn[m.kind]++
		if verdict == Mismatch {
			caught["all"]++
			caught[m.kind]++
		} else {
			t.Logf("survived with %s: %s: %s", verdict, s.path, m.describe(source))
		}
	}
	t.Logf("caught %v of %v", caught, drawn)
	if caught["all"]*10 < count*9 {
		t.Errorf("caught %d of %d mutants, want 90%%", caught["all"], count)
	}
}

func TestMutantsOfAMatrixProduct(t *testing.T) {
	testMutants(t, []string{spvtest.Path(t, "matmul_tile32.spv")}, 10, msl.Compute)
}

func TestMutantsOfComputeCorpus(t *testing.T) {
	testMutants(t, spvtest.Files(t, spvtest.Corpus(t, "SPV2METAL_CORPUS"), ".spv"), *mutantCount, msl.Compute)
}

func TestMutantsOfGraphicsCorpus(t *testing.T) {
	testMutants(t, spvtest.Files(t, spvtest.Corpus(t, "SPV2METAL_CORPUS"), ".spv"), *mutantCount, msl.Vertex, msl.Fragment)
}
