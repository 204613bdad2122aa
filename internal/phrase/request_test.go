package phrase

import (
	"strings"
	"testing"
)

var requestReader = NewRequestReader([]string{"Trashed", "Trash Lords"})

func requestsIn(typed string, inGame bool) (found, rest string) {
	script := OutsideGames().Read(typed, Mail{Signature: []string{"Ann"}})
	requests, rest := requestReader.Read(script, inGame)
	if len(requests) > 0 && !requestReader.MayBeIn(typed) {
		panic("the quick test would pass over the request in " + typed)
	}
	var all []string
	for _, r := range requests {
		all = append(all, strings.TrimSpace(string(r.Wish)+" "+r.Rest))
	}
	return strings.Join(all, " | "), rest
}

func TestEveryWishHasItsHallmarks(t *testing.T) {
	for _, f := range forms {
		if hallmarks[f.wish] == "" {
			t.Errorf("%q has none, so it would never be read", f.wish)
		}
	}
}

func TestRequests(t *testing.T) {
	for typed, want := range map[string]string{
		"Rematch!":                                "rematch",
		"Good game, Bo. Fancy a rematch?":         "rematch",
		"That was fun, I'd love a rematch please": "rematch",
		"Well, are we playing again or not?":      "rematch",
		"Can we play again?":                      "rematch",
		"new trashed with Bo":                     "new trashed with Bo",
		"Please start a new game of Trash Lords with Bo, Cy and a bot, thanks": "new Trash Lords with Bo, Cy, a bot",
		"I'd like to play trashed with Mrs. Peel":                              "new trashed with Mrs. Peel",
		"new trashlords with bo@example.org and set my zone to New York":       "new trashlords with bo@example.org | zone New York",
		"What are the standings?":                                              "standings",
		"I want to leave the club, thanks":                                     "leave club",
		"leave the club: the smiths":                                           "leave club the smiths",
		"I'd like to sit out this season":                                      "sit out",
		"enter season 2 of The Smiths":                                         "enter 2 of The Smiths",
		"I won't sit out the season":                                           "",
		"I would never leave the club":                                         "",
		"leave the club next year":                                             "",
		"games":                                                                "games",
		"Could you list my games, please?":                                     "games",
		"name Edna":                                                            "name Edna",
		"name Edna please":                                                     "name Edna",
		"Hello,\n\nMy name is Edna May and my time zone is London.\n\nLove, Ann": "name Edna May | zone London",
		"Please call me Edna":                     "name Edna",
		"name Edna\nzone London\ndigest":          "name Edna | zone London | digest",
		"Please send me a daily digest at 7pm":    "digest 7pm",
		"no more digest":                          "every turn",
		"away 5 days from all my games":           "away 5 days",
		"away 5 days, all games":                  "away 5 days",
		"I'm away from all my games until Friday": "away until Friday",
		"back in all my games":                    "back",

		"remtach": "rematch", "Fancy a remach?": "rematch", "gamse": "games", "new trashd wiht Bo": "new trashed with Bo", "nwe trash lrods with Gamez": "new trash lords with Gamez",
		"zoen London": "zone London", "digset at 7pm": "digest 7pm", "nmae Edna": "name Edna", "standigns pleaes": "standings",
		"Nate Smith": "", "Zoe London": "", "James": "", "digested": "", "no remach": "",

		"away 5 days":                                     "",
		"No rematch, thanks":                              "",
		"I don't want a rematch":                          "",
		"If you like, rematch":                            "",
		"Rematch? No thanks.":                             "",
		"Rematch. Actually no":                            "",
		"Maybe a rematch later":                           "",
		"say Good game. Rematch?":                         "",
		"My name is wrong":                                "",
		"Name your price":                                 "",
		"I love to play Trashed":                          "",
		"draw\nName: Ann Smith":                           "",
		"Call me tomorrow":                                "",
		"I love these games":                              "",
		"That was hard to digest":                         "",
		"> rematch":                                       "",
		"Thanks,\nAnn\nName: Ann Smith\nTime zone: Paris": "",
	} {
		if got, _ := requestsIn(typed, true); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
	if got, _ := requestsIn("away 5 days", false); got != "away 5 days" {
		t.Errorf("outside a game: %q", got)
	}
	if _, rest := requestsIn("Draw, and set my zone to Oslo", true); rest != "Draw." {
		t.Errorf("left for the game: %q", rest)
	}
}

func FuzzRequests(f *testing.F) {
	f.Add("new trashed with Bo, Cy and a bot. My name is Edna, away 5 days, all games")
	f.Fuzz(func(t *testing.T, typed string) {
		if found, _ := requestsIn("> "+strings.ReplaceAll(typed, "\n", "\n> "), false); found != "" {
			t.Errorf("%q is read from a quote", found)
		}
		requestsIn(typed, false)
	})
}
