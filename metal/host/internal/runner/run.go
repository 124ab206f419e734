package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spv2metal/spv2metal/internal/child"
	"github.com/spv2metal/spv2metal/metal"
)

// Stage is the kind of function that a job runs. It has the values of Stage in job.h.
type Stage int

// The stages.
const (
	Kernel Stage = iota
	Vertex
	Fragment
	Object
	Mesh
)

// Job is one run of an entry function. Its bindings must be valid.
type Job struct {
	// Launcher starts the names of the functions that call the entry function.
	Launcher          string
	Stage             Stage
	TimeLimit         time.Duration
	ThreadgroupMemory int
	// CanStore says that the function may write to buffers, so that helper threads need undoing.
	CanStore  bool
	Constants []Constant
	// Inputs and Outputs name the stage values, in the launcher's order.
	Inputs, Outputs []string
	// Call has the grid of a kernel too. For vertices and fragments, its threadgroup is one SIMD-group.
	Call metal.StageCall
	Log  io.Writer
}

// Constant is the value of a function constant.
type Constant struct {
	Index uint32
	Bits  uint64
}

// Result is what a job gave, apart from what it wrote to its resources.
type Result struct {
	metal.StageResult
	Elapsed     time.Duration
	Invocations uint64
}

// Run runs a job in a new process. If it fails, the job's resources are as they were.
func (p *Program) Run(ctx context.Context, job Job) (Result, error) {
	library, err := p.writeLibrary()
	if err != nil {
		return Result{}, fmt.Errorf("saving the compiled shader: %w", err)
	}
	defer os.Remove(library)

	used := collect(job.Call.Bindings)
	var answer, log bytes.Buffer
	answer.Grow(used.bytes() + bytes.MinRead)
	cmd := child.Command(ctx, p.runner)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = encodeJob(job, library, used), &answer, &log
	err = cmd.Run()
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if err != nil {
		return Result{}, fmt.Errorf("the process that ran the shader failed: %w\n%s", err, bytes.TrimSpace(log.Bytes()))
	}
	if job.Log != nil && log.Len() > 0 {
		if _, err := log.WriteTo(job.Log); err != nil {
			return Result{}, fmt.Errorf("writing the shader's log: %w", err)
		}
	}
	return p.decodeAnswer(&decoder{rest: answer.Bytes()}, job, used)
}

func (p *Program) writeLibrary() (string, error) {
	file, err := os.CreateTemp("", "spv2metal-*.so")
	if err != nil {
		return "", err
	}
	_, err = file.Write(p.library)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}

var errGarbled = errors.New("the shader overwrote memory of the process that ran it")

// decodeAnswer is the other end of main in main.cpp.
func (p *Program) decodeAnswer(d *decoder, job Job, used *resources) (Result, error) {
	if faulted := d.word() != 0; faulted {
		return Result{}, p.decodeFault(d)
	}
	result := Result{Elapsed: time.Duration(d.word()), Invocations: d.word()}
	buffers, textures := d.blobs(len(used.buffers.list)), d.blobs(len(used.textures.list))
	result.Outputs = metal.Values{}
	for _, name := range job.Outputs {
		result.Outputs[name] = d.blob()
	}
	for _, discarded := range d.blob() {
		result.Discarded = append(result.Discarded, discarded != 0)
	}
	if d.short || !used.update(buffers, textures) {
		return Result{}, errGarbled
	}
	return result, nil
}
