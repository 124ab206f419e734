package host

import (
	"context"
	"errors"

	"github.com/spv2metal/spv2metal/metal"
)

// Specialize prepares the named function.
func (l *library) Specialize(context.Context, string, []metal.Constant) (metal.Pipeline, error) {
	return nil, errors.New("the host device can check MSL, but cannot run it yet")
}
