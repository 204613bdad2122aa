package deck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Trigger is when a card can be played.
type Trigger string

// The triggers.
const (
	Drawn       Trigger = "drawn"
	Free        Trigger = "free"
	Attacked    Trigger = "attacked"
	FightStart  Trigger = "fight_start"
	FightDamage Trigger = "fight_damage"
	Cops        Trigger = "cops"
	Tithe       Trigger = "tithe"
	StashTheft  Trigger = "stash_theft"
	WouldDie    Trigger = "would_die"
	Summon      Trigger = "summon"
	Never       Trigger = "never"
)

var triggers = []Trigger{Drawn, Free, Attacked, FightStart, FightDamage, Cops, Tithe, StashTheft, WouldDie, Summon, Never}

// IsReaction reports whether the card answers something that happens to its holder.
func (t Trigger) IsReaction() bool { return t != Summon && len(answers[t]) > 0 }

// Verb is what an effect does.
type Verb string

// The general verbs, then those that answer a trigger.
const (
	HP         Verb = "hp"
	Discard    Verb = "discard"
	Pass       Verb = "pass"
	StealHand  Verb = "steal_hand"
	StealStash Verb = "steal_stash"
	Draw       Verb = "draw"
	Move       Verb = "move"
	PointLord  Verb = "point_lord"
	CopRoll    Verb = "cop_roll"
	Actions    Verb = "actions"
	EndTurn    Verb = "end_turn"

	AvoidFight Verb = "avoid_fight"
	FightDice  Verb = "fight_dice"
	Cancel     Verb = "cancel"
	Reroll     Verb = "reroll"
	Win        Verb = "win"
)

var (
	general = []Verb{HP, Discard, Pass, StealHand, StealStash, Draw, Move, PointLord, CopRoll, Actions, EndTurn}
	verbs   = append(slices.Clone(general), AvoidFight, FightDice, Cancel, Reroll, Win)
	answers = map[Trigger][]Verb{
		Attacked: {AvoidFight}, FightStart: {FightDice}, FightDamage: {Cancel}, Cops: {Cancel, Reroll},
		Tithe: {Cancel}, StashTheft: {Cancel}, WouldDie: {Cancel}, Summon: {Win},
	}
)

func (v Verb) isForScrap() bool { return v == CopRoll || v == EndTurn }

// maxAmount bounds every number in an effect.
const maxAmount = 5

// Effect is one instruction on a card.
type Effect struct {
	Verb Verb
	N    int
	// All is "all" and not "self", Random is "random" and not "choice", and
	// Anywhere is "any" and not "squat".
	All, Random, Anywhere bool
}

// switchWord is an argument that is one of two words.
type switchWord struct {
	off, on string
	value   *bool
}

// grammar says what follows the verb: perhaps a number, then some words.
func (e *Effect) grammar() (number bool, words []switchWord) {
	pick := switchWord{"choice", "random", &e.Random}
	switch e.Verb {
	case HP, StealHand, StealStash, Draw, CopRoll, Actions, FightDice:
		return true, nil
	case Discard:
		return true, []switchWord{pick}
	case Pass:
		return true, []switchWord{{"self", "all", &e.All}, pick}
	case Move:
		return false, []switchWord{{"squat", "any", &e.Anywhere}}
	case PointLord:
		return false, []switchWord{{"self", "", &e.All}}
	}
	return false, nil
}

func (e Effect) String() string {
	parts := []string{string(e.Verb)}
	number, words := e.grammar()
	if number {
		parts = append(parts, strconv.Itoa(e.N))
	}
	for _, w := range words {
		if *w.value {
			parts = append(parts, w.on)
		} else {
			parts = append(parts, w.off)
		}
	}
	return strings.Join(parts, " ")
}

// Effects happen in order. They are stored as they are written: "hp 1 then end_turn".
type Effects []Effect

func (effects Effects) String() string {
	texts := make([]string, len(effects))
	for i, e := range effects {
		texts[i] = e.String()
	}
	return strings.Join(texts, " then ")
}

// Has reports whether any of the effects has this verb.
func (effects Effects) Has(verb Verb) bool {
	return slices.ContainsFunc(effects, func(e Effect) bool { return e.Verb == verb })
}

// MarshalText implements [encoding.TextMarshaler].
func (effects Effects) MarshalText() ([]byte, error) { return []byte(effects.String()), nil }

var (
	effectSpacing = strings.NewReplacer("_", " ", "(", " ", ")", " ", ",", " ", ";", " then ")
	// looseSign finds the sign in "hp - 1" and "hp-1", which belongs to the number.
	looseSign = regexp.MustCompile(`([-+]) *(\d)`)
)

// UnmarshalText also takes any case, spaces for underscores and "pass(1, all, random)".
func (effects *Effects) UnmarshalText(text []byte) error {
	*effects = nil
	words := strings.Fields(looseSign.ReplaceAllString(effectSpacing.Replace(folded(width.Fold.String(string(text)))), " $1$2"))
	for len(words) > 0 {
		end := slices.Index(words, "then")
		if end < 0 {
			end = len(words)
		}
		if end > 0 {
			e, err := parseEffect(words[:end])
			if err != nil {
				return err
			}
			*effects = append(*effects, e)
		}
		words = words[min(end+1, len(words)):]
	}
	return nil
}

func parseEffect(words []string) (e Effect, _ error) {
	verb, rest, err := parseVerb(words)
	if err != nil {
		return e, err
	}
	e.Verb = verb
	number, switches := e.grammar()
	example := Effect{Verb: verb, N: 1}
	if number && len(rest) > 0 {
		e.N, err = wholeNumber(rest[0])
		if err != nil || e.N == 0 || e.N > maxAmount || e.N < -maxAmount || e.N < 0 && verb != HP {
			span := fmt.Sprint("1 to ", maxAmount)
			if verb == HP {
				span += fmt.Sprint(" or -1 to ", -maxAmount)
			}
			err := fmt.Errorf("%s needs a number from %s, as in %q, and not %.20q", verb, span, example, rest[0])
			return e, plainly(err, "“%.60s” needs a number from 1 to %d", strings.Join(words, " "), maxAmount)
		}
		rest = rest[1:]
	}
	if number && e.N == 0 || len(rest) < len(switches) {
		return e, fmt.Errorf("%.60q is incomplete: write it like %q", strings.Join(words, " "), example)
	}
	for i, w := range switches {
		word, err := oneOf(rest[i], strings.Fields(w.off+" "+w.on))
		if err != nil {
			return e, err
		}
		*w.value = word == w.on
	}
	if extra := rest[len(switches):]; len(extra) > 0 {
		return e, fmt.Errorf(`%.30q does not belong after %q: put "then" between effects`, extra[0], e)
	}
	return e, nil
}

// parseVerb takes a verb of one word or of two.
func parseVerb(words []string) (Verb, []string, error) {
	one, two := words[0], strings.Join(words[:min(len(words), 2)], "_")
	// Punctuation is passed over in words, so a sign here would be lost.
	if strings.HasPrefix(one, "-") {
		return "", nil, fmt.Errorf(`%.20q cannot begin an effect: the word comes first and the sign goes with the number, as in "hp -1"`, one)
	}
	if verb, found := among(two, verbs); found && len(words) > 1 && squash(words[1]) != "" {
		return verb, words[2:], nil
	}
	if verb, found := among(one, verbs); found {
		return verb, words[1:], nil
	}
	for _, typed := range []string{one, two} {
		if verb, found := slipOf(typed, verbs); found && !everydayWords[words[0]] && !strings.ContainsAny(typed, "0123456789") {
			return "", nil, slip{typed, string(verb)}
		}
	}
	return "", nil, unknownEffect(strings.Join(words, " "))
}

// unknownEffect is words that begin with no verb.
type unknownEffect string

func (words unknownEffect) Error() string {
	return fmt.Sprintf(`%.60q does not begin with an effect (%s). A card that these words cannot express can go in as a keeper with the trigger "never", which does nothing`,
		string(words), list(verbs))
}

var errNotWhole = errors.New("not a whole number")

// wholeNumber also reads "2.0", "2,0" and "2.00E+00", as spreadsheets write them.
func wholeNumber(text string) (int, error) {
	text = strings.ReplaceAll(width.Fold.String(text), ",", ".")
	if strings.Contains(text, "E+") || strings.Contains(text, "e+") {
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			text = strconv.FormatFloat(f, 'f', -1, 64)
		}
	}
	whole, fraction, _ := strings.Cut(text, ".")
	n, err := strconv.Atoi(whole)
	// Three zeros might be a thousands separator.
	if err != nil || strings.Trim(fraction, "0") != "" || len(fraction) == 3 && n != 0 {
		return 0, errNotWhole
	}
	return n, nil
}
