package outbox

// Receipt is what the API answered to a command.
type Receipt struct {
	RequestHash []byte
	Answer      []byte
}
