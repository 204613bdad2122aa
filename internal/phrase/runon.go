package phrase

// Dictation leaves out the marks between one thought and the next.

// runOn finds an order at the end of a clause that is something else as a whole. It is nil if there is none.
func (d *draft) runOn(c clause) []instruction {
	for n := 2; n < len(c.words); n++ {
		head, tail := c, c
		head.words, tail.words, tail.joint = c.words[:n], c.words[n:], bySo
		last := c.words[n-1]
		if english[last.text] && !among(last.text, "it", "me", "lol", "there", "time", "anyhow", "anyway") && !last.isNumber() || last.seats != nil {
			continue // it leads on to the next word
		}
		if !d.startsOrder(tail.words) && tail.words[0].text != "the" {
			continue
		}
		first, second := d.understand(head), d.understand(tail)
		if second.mood != ordering || second.fits[0].guessed|second.fits[0].strays != 0 {
			continue
		}
		if first.turnsDownFor(second) {
			return []instruction{first, second}
		}
		// "three Stops in a row I draw"
		if len(first.fits) == 0 && d.startsOrder(tail.words) && (first.mood == rambling || first.mood == negating) {
			second.doubted = true
			return []instruction{first, second}
		}
	}
	return nil
}

func (d *draft) startsOrder(words []word) bool {
	return d.lexicon.isVerb(words[0].text) || among(words[0].text, "go", "put", "back", "give", "just", "i")
}

// turnsDownFor knows "don't draw take the 3" and "not the Bakery the Clinic".
func (in instruction) turnsDownFor(next instruction) bool {
	if in.mood != negating || len(in.fits) == 0 {
		return false
	}
	refused, wanted := in.fits[0], next.fits[0]
	isPlainNo := refused.isComplete() && refused.guessed == 0 && refused.left&^negations.in(in.words) == 0
	if next.words[0].text == "the" {
		return isPlainNo && refused.Bare && refused.verb == wanted.verb && refused.Move != wanted.Move
	}
	return isPlainNo && refused.Move != wanted.Move && wanted.hasVerb()
}
