package deck

import (
	"maps"
	"slices"
	"strings"
)

// group is words with spaces between them.
type group string

func (g group) has(word string) bool { return strings.Contains(" "+string(g)+" ", " "+word+" ") }

// wording is a way in which people put a kind, a trigger or an effect. It is
// only ever suggested: a deck must be written in the deck's own words.
type wording struct {
	means string
	// It needs a word from each of these groups, and may have those others.
	needs []group
	may   group
	// trigger is set where the words say what the effect answers.
	trigger Trigger
}

const (
	filler    group = "a an the of is are this you it"
	singulars group = "card action die point heart life thing item"

	health     group = "hp health life lives heart hearts hitpoint hitpoints hit point points"
	cardWords  group = "card cards"
	more       group = "+ more extra additional another bonus add gain get"
	steal      group = "steal take rob grab swipe nick"
	fromAnyone group = cardWords + " random randomly at from any anyone another other player opponent someone their"
	chosen     group = "choice choose chosen your their by"
	randomly   group = "random randomly"
	everyone   group = "all everyone everybody each"
	passing    group = cardWords + " to your left player players"
	dice       group = "die dice"
	fight      group = "fight fights combat battle brawl"
	police     group = "cop cops police"
	ward       group = "cancel block prevent negate stop ignore skip avoid dodge nullify no immune"
	theft      group = "theft thief steal steals stolen rob robs robbed robbery"
	death      group = "die dies death dying dead killed"
	when       group = "when whenever if on upon"
)

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten")

var effectWordings = []wording{
	{means: "hp -N", needs: []group{"lose loses - minus subtract", health}},
	{means: "hp -N", needs: []group{"take takes suffer", "damage"}, may: health},
	{means: "hp N", needs: []group{"gain gains get + plus add restore recover regain", health}},
	{means: "hp N", needs: []group{"heal heals"}, may: health + " + yourself self for by"},
	{means: "hp N", needs: []group{"hp health"}},
	{means: "draw N", needs: []group{"draw draws dig"}, may: cardWords + " " + more + " from dumpster at"},
	{means: "draw N", needs: []group{"+", cardWords}},
	{means: "actions N", needs: []group{"action actions"}, may: more + " take have turn"},
	{means: "discard N choice", needs: []group{"discard discards"}, may: cardWords + " " + chosen + " from hand"},
	{means: "discard N random", needs: []group{"discard discards lose", randomly}, may: cardWords + " at from your hand"},
	{means: "pass N self choice", needs: []group{"pass"}, may: passing + " " + chosen + " self"},
	{means: "pass N self random", needs: []group{"pass", randomly}, may: passing + " at self"},
	{means: "pass N all choice", needs: []group{"pass passes", everyone}, may: passing + " " + chosen},
	{means: "pass N all random", needs: []group{"pass passes", everyone, randomly}, may: passing + " at their"},
	{means: "steal_hand N", needs: []group{steal, "hand"}, may: fromAnyone},
	{means: "steal_hand N", needs: []group{"steal"}, may: fromAnyone},
	{means: "steal_stash N", needs: []group{steal, "stash stashed"}, may: fromAnyone + " thing things item items"},
	{means: "steal_stash N", needs: []group{"steal"}, may: fromAnyone + " thing things item items"},
	{means: "move any", needs: []group{"move go skitch travel teleport", "any anywhere"}, may: "to venue place location"},
	{means: "move squat", needs: []group{"move go skitch travel teleport return", "squat home"}, may: "to back"},
	{means: "point_lord self", needs: []group{"lord", "point points"}, may: "trash at to self yourself me"},
	{means: "cop_roll N", needs: []group{police, "roll rolls " + dice}, may: "for"},
	{means: "end_turn", needs: []group{"end ends over", "turn"}, may: "your now immediately"},
	{means: "avoid_fight", needs: []group{ward + " call escape", fight + " attack"}, may: "off from"},
	{means: "fight_dice N", needs: []group{dice, more + " " + fight}, may: "roll in for whole during"},
	{means: "fight_dice N", needs: []group{"dice"}},
	{means: "cancel", needs: []group{"block prevent negate ignore nullify"}},
	{means: "cancel", needs: []group{ward, "damage"}, may: "take to round", trigger: FightDamage},
	{means: "cancel", needs: []group{ward, police}, may: "to", trigger: Cops},
	{means: "cancel", needs: []group{ward, "tithe"}, may: "your pay to", trigger: Tithe},
	{means: "cancel", needs: []group{ward, theft}, may: "from your stash to", trigger: StashTheft},
	{means: "cancel", needs: []group{ward + " cheat", "death dying"}, trigger: WouldDie},
	{means: "cancel", needs: []group{"survive"}, trigger: WouldDie},
	{means: "reroll", needs: []group{"roll", "again"}, may: police + " for"},
	{means: "reroll", needs: []group{"reroll"}, may: police + " for " + dice},
	{means: "win", needs: []group{"win wins victory"}, may: "game"},
}

var wordWordings = []wording{
	{means: string(Drawn), needs: []group{"draw drawn dug dig"}, may: when + " up immediately"},
	{means: string(Free), needs: []group{"anytime whenever free"}, may: "action play like"},
	{means: string(Free), needs: []group{"any", "time"}, may: "at play"},
	{means: string(Free), needs: []group{"your", "turn"}, may: "on in during"},
	{means: string(Attacked), needs: []group{"attacked defend defending defender"}, may: when + " being"},
	{means: string(FightStart), needs: []group{fight, "start starts begin begins beginning before"}, may: when + " at your"},
	{means: string(FightDamage), needs: []group{"damage damaged hurt hit"}, may: when + " " + fight + " in take taking would"},
	{means: string(Cops), needs: []group{police + " busted"}, may: when + " come arrive by caught"},
	{means: string(Tithe), needs: []group{"tithe tithes tithing"}, may: when + " pay paying owe"},
	{means: string(StashTheft), needs: []group{theft}, may: when + " stash your from someone"},
	{means: string(WouldDie), needs: []group{death}, may: when + " would about to before"},
	{means: string(Summon), needs: []group{"summon summons summoning"}, may: when + " lord"},
	{means: string(Never), needs: []group{"none nothing useless"}},

	{means: string(Snax), needs: []group{"snack snacks food"}},
	{means: string(Smokes), needs: []group{"smoke cigarette cigarettes cigs"}},
	{means: string(Dope), needs: []group{"drug drugs weed"}},
	{means: string(Booze), needs: []group{"alcohol beer drink drinks liquor"}},
	{means: string(Keeper), needs: []group{"keep"}},
	{means: string(Blessing), needs: []group{"bless"}},
}

// falseFriends are a slip away from one of our words, and mean something else.
const falseFriends group = "flee attacks attacker attacking stack smash drain drop"

// everydayWords are spelt rightly, so they are never taken for slips. vocabulary lists them.
var (
	everydayWords = wordsOf(slices.Concat(effectWordings, wordWordings, []wording{{may: falseFriends}}))
	vocabulary    = slices.Sorted(maps.Keys(everydayWords))
)

func wordsOf(wordings []wording) map[string]bool {
	words := map[string]bool{}
	for _, w := range wordings {
		for _, g := range append([]group{w.may}, w.needs...) {
			for word := range strings.FieldsSeq(string(g)) {
				words[word] = true
			}
		}
	}
	return words
}
