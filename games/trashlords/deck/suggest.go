package deck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// promise is what some words say that a card does. Its trigger is "" unless they name one.
type promise struct {
	effects Effects
	trigger Trigger
}

// suggest adds to the error in a cell of effects what its words plainly mean.
func (c *Card) suggest(cell string, err error) error {
	if within(cell, maxText) != nil {
		return err
	}
	meant := meantEffects(cell)
	_, isPlain := errors.AsType[worded](err)
	switch {
	case len(meant) == 0 && isPlain:
		return err
	case len(meant) == 0:
		return plainly(err, "“%.60s” is not in the list of effects. Choose one that is", cell)
	}
	var offers, labels []string
	for _, p := range meant {
		offers, labels = append(offers, c.offer(p)), append(labels, p.label())
	}
	err = didYouMean(err, cell, strings.Join(offers, " or "))
	switch p := meant[0]; {
	case len(meant) > 1:
		return plainly(err, "“%.60s” may mean “%s”. Choose one", cell, strings.Join(labels, "” or “"))
	case c.Trigger == Never:
		return plainly(err, "“%.60s” may mean “%s”. Choose that, and when the card is played", cell, labels[0])
	case c.checkEffects(p.effects) != nil || p.trigger != "" && p.trigger != c.Trigger:
		return plainly(err, misfit, labels[0])
	}
	return seemsToMean(err, cell, meant[0].effects.String(), Card{Trigger: c.Trigger, Effects: meant[0].effects}.Does())
}

// didYouMean adds an offer to an error that has none of its own.
func didYouMean(err error, cell, offer string) error {
	if _, isSlip := errors.AsType[slip](err); isSlip || strings.HasSuffix(err.Error(), "write it like "+offer) {
		return err
	}
	if _, unknown := errors.AsType[unknownEffect](err); unknown {
		err = fmt.Errorf("%.60q is not how a deck writes an effect", cell)
	}
	return fmt.Errorf("%w. Did you mean %s?", err, offer)
}

// label is the promise in the words that a card would have.
func (p promise) label() string {
	if p.trigger == "" && p.effects.Has(Cancel) {
		return p.effects[0].step().Label() // its words depend on what it cancels
	}
	return Card{Trigger: p.trigger, Effects: p.effects}.Does()
}

// offer quotes the effects, and names their kind or trigger if the card has another.
func (c *Card) offer(p promise) string {
	if c.Kind != Scrap && slices.ContainsFunc(p.effects, func(e Effect) bool { return e.Verb.isForScrap() }) {
		return fmt.Sprintf("%q with the kind %q", p.effects, Scrap)
	}
	fitting := c.triggersFor(p.effects[0].Verb)
	if p.trigger != "" {
		fitting = []Trigger{p.trigger}
	}
	if len(fitting) > 1 || fitting[0] == c.Trigger {
		return strconv.Quote(p.effects.String())
	}
	return fmt.Sprintf("%q with the trigger %q", p.effects, fitting[0])
}

var clauseEnd = regexp.MustCompile(`\b(then|and)\b|[;,.&]( |$)`)

// meantEffects reads everyday words. It gives nothing unless it can account for
// every one of them, and two promises where one clause may mean either.
func meantEffects(text string) []promise {
	var whole promise
	clauses := slices.DeleteFunc(clauseEnd.Split(folded(text), -1), func(clause string) bool { return squash(clause) == "" })
	for _, clause := range clauses {
		meant := meantEffect(clause)
		if len(clauses) == 1 {
			return meant
		}
		if len(meant) != 1 || !slices.Contains(general, meant[0].effects[0].Verb) {
			return nil
		}
		whole.effects = append(whole.effects, meant[0].effects...)
	}
	if whole.effects == nil {
		return nil
	}
	return []promise{whole}
}

func meantEffect(clause string) (meant []promise) {
	var written Effects
	if written.UnmarshalText([]byte(clause)) == nil && len(written) == 1 {
		return []promise{{effects: written}}
	}
	words, amount := everyday(clause)
	if amount == "" && slices.ContainsFunc(words, singulars.has) {
		amount = "1"
	}
	for _, w := range effectWordings {
		if !w.fits(words) || amount != "" && !strings.Contains(w.means, amountMark) && amount != "1" {
			continue
		}
		p := promise{trigger: w.trigger}
		isNew := func(p promise) bool {
			return !slices.ContainsFunc(meant, func(other promise) bool { return slices.Equal(other.effects, p.effects) })
		}
		if p.effects.UnmarshalText([]byte(strings.Replace(w.means, amountMark, amount, 1))) == nil && isNew(p) {
			meant = append(meant, p)
		}
	}
	return meant
}

// meantWord finds the one kind or trigger that everyday words stand for.
func meantWord[W ~string](typed string, valid []W) (word W, found bool) {
	words, amount := everyday(typed)
	for _, w := range wordWordings {
		if amount == "" && slices.Contains(valid, W(w.means)) && w.fits(words) {
			if found && word != W(w.means) {
				return "", false
			}
			word, found = W(w.means), true
		}
	}
	return word, found
}

var everydayToken = regexp.MustCompile(`\pL+('s)?|\pN[\pN.]*|[-+] *\pN[\pN.]*|[^\s_()!:"-]`)

// everyday cuts a clause into its words, with slips mended, and its one number.
// A sign is a word. There are no words if one of them is unknown.
func everyday(clause string) (words []string, amount string) {
	const most = 20
	tokens := everydayToken.FindAllString(folded(clause), most)
	if len(tokens) == most {
		return nil, ""
	}
	for _, token := range tokens {
		token = strings.TrimSuffix(token, "'s")
		if len(token) > 1 && strings.ContainsAny(token[:1], "+-") {
			words, token = append(words, token[:1]), strings.TrimSpace(token[1:])
		}
		if n := slices.Index(numberWords, token); n >= 0 {
			token = strconv.Itoa(n)
		}
		switch _, err := strconv.Atoi(token); {
		case err == nil && amount == "":
			amount = token
		case filler.has(token):
		case everydayWords[token]:
			words = append(words, token)
		default:
			word, found := slipOf(token, vocabulary)
			if !found {
				return nil, ""
			}
			words = append(words, word)
		}
	}
	return words, amount
}

// fits reports whether the words have one from each of the needed groups, and none from outside.
func (w wording) fits(words []string) bool {
	for _, needed := range w.needs {
		if !slices.ContainsFunc(words, needed.has) {
			return false
		}
	}
	return !slices.ContainsFunc(words, func(word string) bool {
		return !w.may.has(word) && !slices.ContainsFunc(w.needs, func(needed group) bool { return needed.has(word) })
	})
}
