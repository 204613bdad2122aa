package accounts

import (
	"testing"
	"time"
)

func FuzzClubLink(f *testing.F) {
	key, holder, invitedAt := Key{secret: []byte("secret")}, Account{ID: 7}, time.UnixMilli(1)
	link := ClubLink{Club: "abcdefghijkl", Member: 12}
	made := key.ClubToken(link, invitedAt, holder)
	if ParseClubLink(made+").") != link {
		f.Fatalf("%s does not read back", made)
	}
	f.Add(made)
	f.Add(made[1:])
	f.Add("abcdefghijkl+12" + made[len(made)-signatureLength:])
	f.Fuzz(func(t *testing.T, token string) {
		if opens := SameToken(token, key.ClubToken(ParseClubLink(token), invitedAt, holder)); opens != (cleanToken(token) == made) {
			t.Errorf("%q opens a club: %t", token, opens)
		}
	})
}
