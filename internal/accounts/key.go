package accounts

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// signatureLength is in base32 characters: 130 bits.
const signatureLength = 26

// Tokens are lower-case letters and digits, which no mail program breaks or
// trims off the end of a link.
var tokenEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// Key signs links. The database holds nothing from which a link can be made
// without it.
type Key struct {
	secret []byte
	// eras has a word for each restore that has ended the tables' links.
	eras []string
}

// ParseKey reads the text of a key file.
func ParseKey(text []byte) (key Key, valid bool) {
	secret, err := hex.DecodeString(strings.TrimSpace(string(text)))
	return Key{secret: secret}, err == nil && len(secret) == sha256.Size
}

// EnsureKey makes the key file if there is none. It links a whole file into
// place, so that of two processes that start together both read the same key.
func EnsureKey(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "key")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	secret := make([]byte, sha256.Size)
	_, _ = rand.Read(secret) // it never fails
	_, err = fmt.Fprintf(file, "%x\n", secret)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); err == nil || errors.Is(err, os.ErrExist) {
		return nil
	}
	return os.Rename(file.Name(), path) // some file systems have no links
}

func (k Key) mac(message string) []byte {
	mac := hmac.New(sha256.New, k.secret)
	mac.Write([]byte(message))
	return mac.Sum(nil)
}

func (k Key) sign(message string) string {
	return tokenEncoding.EncodeToString(k.mac(message))[:signatureLength]
}

// MailboxSecret opens the built-in mailbox.
func (k Key) MailboxSecret() string { return k.sign("mailbox") }

// Fingerprint tells one key from another, and opens nothing.
func (k Key) Fingerprint() string { return k.sign("fingerprint") }

// Same compares secrets in constant time.
func Same(a, b string) bool { return hmac.Equal([]byte(a), []byte(b)) }

// NewSecret returns 130 random bits as a token.
func NewSecret() string { return strings.ToLower(rand.Text()) }

// cleanToken undoes what happens to a link in a sentence.
func cleanToken(token string) string { return strings.ToLower(strings.TrimRight(token, `.,;:!)]>"' `)) }

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
