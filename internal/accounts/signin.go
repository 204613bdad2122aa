package accounts

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

const (
	// SignInLife allows for a relay that greylists.
	SignInLife = time.Hour
	setupLife  = 7 * 24 * time.Hour
	// doubleClick is how long the browser that used a sign-in may use it again.
	doubleClick = 30 * time.Second

	maxCodeTries = 5
	// maxOpenSignIns caps the mail that a stranger can have sent to an address,
	// and with it the guesses at its codes.
	maxOpenSignIns = 5
	signInIDLength = 16
)

type purpose string

const (
	byMail        purpose = "mail"
	byCommandLine purpose = "command"
	hostSetup     purpose = "setup"
	newAddress    purpose = "address"
	// unsent stands in for one that was asked for and not mailed. It opens nothing.
	unsent purpose = "unsent"
)

var (
	// ErrEnoughMail is the same for every address, whether or not it has an account.
	ErrEnoughMail = refusal.New(refusal.TooFast,
		"No mail was sent, because five have been asked for that address within the hour. Use the newest that came, or try again later.")
	// ErrLinkUsed refuses a sign-in's link whose code still works.
	ErrLinkUsed = refusal.New(refusal.Expired, "This sign-in link has been used, perhaps by a mail scanner. The code in the same mail still works.")
)

// SignIn is a one-time way into an account.
type SignIn struct {
	ID string
	// Email is empty for the host's set-up, which asks for it.
	Email string
	// Next is the path to go to afterwards.
	Next string
	// Asker is the account that wants Email for its own, or 0 for a plain sign-in.
	Asker int64

	purpose purpose
	tries   int
	usedBy  []byte
	expires time.Time
	// A scanner may use a mailed link, so that is spent apart from its code.
	linkUsedBy []byte
	linkUsedAt time.Time
	cameByLink bool
}

const signInColumns = `id, email, next, account, purpose, tries, used_by, expires_at, link_used_by, link_used_at`

func (s *SignIn) fields() []any {
	return []any{&s.ID, &s.Email, &s.Next, &s.Asker, &s.purpose, &s.tries, &s.usedBy, events.Time(&s.expires), &s.linkUsedBy, events.Time(&s.linkUsedAt)}
}

// SetsUpHost reports whether whoever uses this becomes the host.
func (s SignIn) SetsUpHost() bool { return s.purpose == hostSetup }

func (s SignIn) openTo(browser Browser, now time.Time) bool {
	return now.Before(s.expires) && (s.usedBy == nil || browser.is(s.usedBy))
}

func (s SignIn) linkOpenTo(browser Browser, now time.Time) bool {
	return s.linkUsedBy == nil || browser.is(s.linkUsedBy) && now.Sub(s.linkUsedAt) < doubleClick
}

func (b Browser) is(hashed []byte) bool { return b != "" && bytes.Equal(hashed, hash(string(b))) }

func newSignIn(tx *events.Tx, why purpose, email, next string, life time.Duration) (SignIn, error) {
	s := SignIn{ID: NewSecret()[:signInIDLength], Email: email, Next: next, purpose: why}
	return s, tx.Exec(`INSERT INTO sign_ins (id, purpose, email, next, expires_at) VALUES (?, ?, ?, ?, ?)`,
		s.ID, why, email, next, tx.Now.Add(life).UnixMilli())
}

// AskSignIn makes a sign-in, and reports whether it is to be mailed. It is not if
// the address has no account and may not make one. The visitor must not be told
// so, and it is stored and counted all the same, or they could tell who has an account.
func AskSignIn(tx *events.Tx, email, next string, openSignUp bool) (_ SignIn, mail bool, _ error) {
	account, found, err := Find(tx, email)
	if err != nil {
		return SignIn{}, false, err
	}
	why := byMail
	if !found && !openSignUp || account.Blocked {
		why = unsent
	}
	s, err := askByMail(tx, why, email, next)
	return s, err == nil && why == byMail, err
}

// askByMail returns [ErrEnoughMail] once an address has had its share.
func askByMail(tx *events.Tx, why purpose, email, next string) (SignIn, error) {
	asked, err := mailedSignIns(tx, email)
	if err != nil {
		return SignIn{}, err
	}
	if len(asked) >= maxOpenSignIns {
		return SignIn{}, ErrEnoughMail
	}
	return newSignIn(tx, why, email, next, SignInLife)
}

func mailedSignIns(tx *events.Tx, email string) ([]SignIn, error) {
	return events.All(tx, (*SignIn).fields,
		`SELECT `+signInColumns+` FROM sign_ins WHERE email = ? AND expires_at > ? AND purpose IN (?, ?, ?)`,
		email, tx.Now.UnixMilli(), byMail, newAddress, unsent)
}

// PrintedSignIn makes a sign-in for the host to hand over.
func PrintedSignIn(tx *events.Tx, email string) (SignIn, error) {
	return newSignIn(tx, byCommandLine, email, "", SignInLife)
}

// HostSetup makes the link on which the host sets up their account, or
// returns false if there is a host.
func HostSetup(tx *events.Tx) (SignIn, bool, error) {
	if hosted, err := HasHost(tx); hosted || err != nil {
		return SignIn{}, false, err
	}
	s, err := newSignIn(tx, hostSetup, "", "", setupLife)
	return s, err == nil, err
}

// SignInToken is the secret part of a sign-in's link.
func (k Key) SignInToken(s SignIn) string { return s.ID + k.sign("sign-in "+s.ID) }

// SignInCode is six digits, for when the mail opens in another browser.
func (k Key) SignInCode(s SignIn) string {
	return fmt.Sprintf("%06d", binary.BigEndian.Uint64(k.mac("code "+s.ID))%1_000_000)
}

// OpenSignIn returns a sign-in that this browser could still use.
func OpenSignIn(r events.Reader, id string, browser Browser, now time.Time) (SignIn, bool, error) {
	s, found, err := events.One(r, (*SignIn).fields, `SELECT `+signInColumns+` FROM sign_ins WHERE id = ?`, id)
	return s, found && s.openTo(browser, now), err
}

// SignInByToken checks a link, and uses nothing up.
func (k Key) SignInByToken(r events.Reader, token string, browser Browser, now time.Time) (SignIn, error) {
	token = cleanToken(token)
	id := token[:min(len(token), signInIDLength)]
	if !Same(token, k.SignInToken(SignIn{ID: id})) {
		return SignIn{}, refusal.New(refusal.NotFound, "This sign-in link is incomplete. Copy the whole of it, or ask for a new one.")
	}
	s, open, err := OpenSignIn(r, id, browser, now)
	switch {
	case err != nil:
		return s, err
	case open && s.linkOpenTo(browser, now):
		s.cameByLink = true
		return s, nil
	case open && s.tries < maxCodeTries:
		return s, ErrLinkUsed
	}
	return s, refusal.New(refusal.Expired, "This link has expired, has been used or was replaced by a newer one. Ask for a new one.")
}

// SignInByCode checks a typed code. A wrong one is no error, since its try
// must be committed.
func (k Key) SignInByCode(tx *events.Tx, email, code string, browser Browser) (SignIn, bool, error) {
	code = strings.Join(strings.FieldsFunc(code, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	mailed, err := mailedSignIns(tx, email)
	if err != nil {
		return SignIn{}, false, err
	}
	for _, s := range mailed {
		if s.purpose == byMail && s.tries < maxCodeTries && s.openTo(browser, tx.Now) && Same(code, k.SignInCode(s)) {
			return s, true, nil
		}
	}
	return SignIn{}, false, tx.Exec(`UPDATE sign_ins SET tries = tries + 1 WHERE email = ?`, email)
}

// Use spends the sign-in and returns its account, which it makes if need be.
// For the host's set-up, the caller fills in Email first.
func (s SignIn) Use(tx *events.Tx, browser Browser) (Account, error) {
	if s.usedBy != nil {
		email, _, err := events.One(tx, events.Column[string], `SELECT email FROM sign_ins WHERE id = ?`, s.ID)
		if err != nil {
			return Account{}, err
		}
		return Ensure(tx, email)
	}
	if err := s.spend(tx, browser); err != nil {
		return Account{}, err
	}
	account, err := Ensure(tx, s.Email)
	if account.Blocked {
		return account, refusal.New(refusal.Forbidden, "The host has blocked this account.")
	}
	if err == nil && s.purpose != byCommandLine {
		err = errors.Join(Reached(tx, account), Accept(tx, account.ID))
	}
	if err == nil && s.SetsUpHost() {
		account.Host, err = true, makeHost(tx, account.ID)
	}
	return account, err
}

func (s SignIn) spend(tx *events.Tx, browser Browser) error {
	if s.cameByLink && s.purpose == byMail {
		return tx.Exec(`UPDATE sign_ins SET link_used_by = ?, link_used_at = ? WHERE id = ? AND link_used_by IS NULL`,
			hash(string(browser)), tx.Now.UnixMilli(), s.ID)
	}
	return tx.Exec(`UPDATE sign_ins SET used_by = ?, email = ?, expires_at = ? WHERE id = ?`,
		hash(string(browser)), s.Email, tx.Now.Add(doubleClick).UnixMilli(), s.ID)
}

// PruneSignIns forgets those that have expired, and the addresses in them.
func PruneSignIns(tx *events.Tx) error {
	return tx.Exec(`DELETE FROM sign_ins WHERE expires_at <= ?`, tx.Now.UnixMilli())
}
