package phrase

// Moves are not always written in the order in which they are to be made.

var waypoints = list("after, via, by way of, through, passing, passing through, going through, cutting through")

// inOrder reads a clause that says which of two moves comes first. It is nil for any other.
func (d *draft) inOrder(c clause) []instruction {
	if c.words[0].text == "after" {
		return d.readAfter(c)
	}
	if c.comesLater && d.previous().isMove() {
		return d.readBefore(c)
	}
	if n := len(c.words) - 1; n > 0 && c.words[n].text == "after" && d.previous().isMove() && d.previous().sentence == c.sentence {
		c.words, c.joint = c.words[:n], byThen // "beg first, dig after"
		return []instruction{d.understand(c)}
	}
	between := waypoints.in(c.words)
	from, to := between.first(), between.first()+between.count()
	if from == 0 || to >= len(c.words) {
		return nil
	}
	// "Go to the Altar via the Clinic", "end my turn after I dig"
	later, earlier := c, c
	later.words, later.joint, earlier.words = c.words[:from], byThen, c.words[to:]
	first, second := d.understand(earlier), d.understand(later)
	isWay := first.verb() == second.verb() && len(second.fits) > 0 && second.fits[0].objectSpan() != 0
	isSequence := c.words[from].text == "after" && first.saysVerb() && second.saysVerb()
	if first.mood != ordering || second.mood != ordering || !isWay && !isSequence {
		return nil
	}
	first.doubted = isWay && second.couldBeNews()
	return []instruction{first, second}
}

// readBefore reads the end of "go to the Bakery before digging". A "before I dig" may only be looking ahead.
func (d *draft) readBefore(c clause) []instruction {
	c.joint = byThen
	in := d.understand(c)
	if in.mood != ordering || !in.saysVerb() || in.fits[0].strays != 0 || in.fits[0].guessed != 0 {
		return nil
	}
	in.doubted = !isGerund(c.words[0])
	return []instruction{in}
}

// readAfter reads "After going to the Clinic, …", and the "then" that a learner means by "and after I dig".
func (d *draft) readAfter(c clause) []instruction {
	if c.words = c.words[1:]; len(c.words) == 0 {
		return nil
	}
	in, follows := d.understand(c), d.previous().isMove() && d.previous().sentence == c.sentence
	switch {
	case follows && c.joint == byAnd:
		in.joint = byThen
	case in.mood != ordering || !in.saysVerb() || in.fits[0].strays != 0:
		return nil
	case follows:
		// "Dig, after I go to the Bakery" may mean either order.
		in.joint = byThen
		d.lastMove().doubted = true
	default:
		in.doubted = in.fits[0].isErrand() && in.has("get", "am")
	}
	return []instruction{in}
}
