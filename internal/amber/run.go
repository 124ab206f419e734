package amber

import (
	"errors"
	"fmt"
)

// Execute gives each RUN to dispatch, which must leave the results in the bound buffers, and checks each EXPECT.
// It stops at the first dispatch that fails, and reports the first few expectations that do.
func (s *Script) Execute(dispatch func(Run) error) error {
	const mostFailures = 4
	var failures []error
	for _, step := range s.steps {
		if step.run != nil {
			if err := dispatch(*step.run); err != nil {
				return fmt.Errorf("line %d: %w", step.line, err)
			}
		} else if err := step.expect(); err != nil && len(failures) < mostFailures {
			failures = append(failures, fmt.Errorf("line %d: %w", step.line, err))
		}
	}
	return errors.Join(failures...)
}
