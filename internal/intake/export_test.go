package intake

import "context"

// Work reads all that is due, and returns. It stands in for Serve.
func (s *Service) Work(ctx context.Context) error {
	for _, stage := range stages {
		if _, err := s.drain(ctx, stage, false); err != nil {
			return err
		}
	}
	return nil
}
