package deck

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// The limits that a form must know.
const (
	MaxName    = maxName
	MaxText    = maxText
	MaxEffects = maxEffects
	MaxAmount  = maxAmount
)

// KindChoices lists the kinds in plain words.
func KindChoices() []games.Value {
	return []games.Value{
		{Value: string(Keeper), Label: "Keeper: dug up and kept"},
		{Value: string(Blessing), Label: "Blessing: got at the Altar"},
		{Value: string(Scrap), Label: "Scrap: acts when dug up"},
		{Value: string(Trashling), Label: "Trashling: stirs the Lord"},
		{Value: string(Snax), Label: "Snax: a thing to stash"},
		{Value: string(Smokes), Label: "Smokes: a thing to stash"},
		{Value: string(Dope), Label: "Dope: a thing to stash"},
		{Value: string(Booze), Label: "Booze: a thing to stash"},
	}
}

// TriggerChoices lists the triggers that the reader takes for a kind.
func TriggerChoices(kind Kind) (choices []games.Value) {
	for _, t := range triggers {
		if c := (Card{Kind: kind}); c.setTrigger(string(t)) == nil {
			choices = append(choices, games.Value{Value: string(t), Label: t.label()})
		}
	}
	return choices
}

func (t Trigger) label() string {
	switch t {
	case Drawn:
		return "As soon as it is drawn"
	case Free:
		return "When you like, for no action"
	case Summon:
		return "At the Altar, to win"
	case Never:
		return "Never: it is useless"
	case Attacked, FightStart, FightDamage, Cops, Tithe, StashTheft, WouldDie:
		return capitalised(t.When())
	}
	return ""
}

// amountMark stands for the number in an effect's pattern.
const amountMark = "N"

// patterns is every effect but for its number.
var patterns = []games.Value{
	{Value: "hp N", Label: "Gain HP"},
	{Value: "hp -N", Label: "Lose HP"},
	{Value: "actions N", Label: "Take more actions"},
	{Value: "draw N", Label: "Draw from this dumpster"},
	{Value: "steal_hand N", Label: "Steal from a hand"},
	{Value: "steal_stash N", Label: "Steal from a stash"},
	{Value: "move any", Label: "Skitch to any venue"},
	{Value: "move squat", Label: "Go to the Squat"},
	{Value: "discard N choice", Label: "Discard by choice"},
	{Value: "discard N random", Label: "Discard at random"},
	{Value: "pass N self choice", Label: "Pass left by choice"},
	{Value: "pass N self random", Label: "Pass left at random"},
	{Value: "pass N all choice", Label: "All pass left by choice"},
	{Value: "pass N all random", Label: "All pass left at random"},
	{Value: "point_lord self", Label: "The Lord points at you"},
	{Value: "cop_roll N", Label: "Roll dice for cops"},
	{Value: "end_turn", Label: "Your turn ends"},
	{Value: "avoid_fight", Label: "Call off the fight"},
	{Value: "fight_dice N", Label: "Roll more dice"},
	{Value: "cancel", Label: "Cancel it"},
	{Value: "reroll", Label: "Roll again for cops"},
	{Value: "win", Label: "Summon the Lord and win"},
}

// EffectChoices lists the patterns of the effects that the reader takes for a kind and trigger.
func EffectChoices(kind Kind, trigger Trigger) (choices []games.Value) {
	c := Card{Kind: kind, Trigger: trigger}
	for _, p := range patterns {
		var effects Effects
		if effects.read(Step{Pattern: p.Value, Amount: "1"}.String()) != nil || c.checkEffects(effects) != nil {
			continue
		}
		if effects.Has(Cancel) {
			p.Label = capitalised(cancels[trigger])
		}
		choices = append(choices, p)
	}
	return choices
}

// Step is one effect as two lists offer it. Words that are no effect stand in place of the pattern.
type Step struct{ Pattern, Amount string }

// StepsOf cuts a cell of effects into steps.
func StepsOf(cell string) (steps []Step) {
	for words := range strings.SplitSeq(strings.ReplaceAll(cell, ";", " then "), " then ") {
		var effects Effects
		if effects.read(words) != nil {
			steps = append(steps, Step{Pattern: strings.TrimSpace(words)})
			continue
		}
		for _, e := range effects {
			steps = append(steps, e.step())
		}
	}
	return steps
}

func (e Effect) step() Step {
	amount := strconv.Itoa(max(e.N, -e.N))
	return Step{Pattern: strings.Replace(e.String(), amount, amountMark, 1), Amount: amount}
}

// HasAmount reports whether the step takes a number.
func (s Step) HasAmount() bool { return s.Label() != "" && strings.Contains(s.Pattern, amountMark) }

// Label is the step's pattern in plain words, or "" if it is no effect.
func (s Step) Label() string {
	if i := slices.IndexFunc(patterns, func(p games.Value) bool { return p.Value == s.Pattern }); i >= 0 {
		return patterns[i].Label
	}
	return ""
}

// String is the step as a deck file has it.
func (s Step) String() string {
	if s.HasAmount() {
		return strings.Replace(s.Pattern, amountMark, s.Amount, 1)
	}
	return s.Pattern
}
