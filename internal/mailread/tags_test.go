package mailread

import (
	"strings"
	"testing"
)

// HTML that lacks the hallmark is not searched for these.
func TestEverySignatureBoxHasTheHallmark(t *testing.T) {
	for name := range signatureContainers {
		if !strings.Contains(name, signatureHallmark) {
			t.Errorf("%q lacks %q", name, signatureHallmark)
		}
	}
}
