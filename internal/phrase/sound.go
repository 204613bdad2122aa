package phrase

import (
	"slices"
	"strings"
)

// spellings gives one spelling to each consonant, and an "a" to every vowel.
var spellings = strings.NewReplacer("ph", "f", "ck", "k", "x", "ks", "qu", "kw", "tch", "sh", "ch", "sh", "ce", "sa", "ci", "sa", "c", "k", "z", "s", "gh", "", "wr", "r",
	"ew", "a", "aw", "a", "ow", "a", "wh", "w", "stl", "sl", "e", "a", "i", "a", "o", "a", "u", "a", "y", "a")

// soundOf is the same for words that dictation or a guess at the spelling could mix up: "stache" and "stash".
func soundOf(text string) string {
	sounds := spellings.Replace(strings.TrimSuffix(strings.TrimSuffix(text, "er"), "e"))
	sounds = strings.TrimSuffix(string(slices.Compact([]rune(sounds))), "a")
	if start, endsInD := strings.CutSuffix(sounds, "d"); endsInD {
		return start + "t"
	}
	return sounds
}

// fileSounds leaves out the short words, too many of which sound alike.
func (d *dictionary) fileSounds() {
	d.bySound = map[string][]string{}
	for text := range d.words {
		if d.own[text] && len(text) > 3 || d.telling[text] && len(text) > 5 {
			sound := soundOf(text)
			d.bySound[sound] = append(d.bySound[sound], text)
		}
	}
}
