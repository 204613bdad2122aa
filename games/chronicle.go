package games

// Momentous is implemented by an [Event] that a finished game's summary may list.
type Momentous interface {
	// Moment is a word such as "Fight", or "" if this one is not worth listing.
	Moment() string
}

// Lucky is implemented by an [Event] that was a gamble.
type Lucky[S any] interface {
	// Gambles is given the state before the event.
	Gambles(s *S) []Gamble
}

// Gamble is how some tries came out, against their odds.
type Gamble struct {
	Seat Seat
	// What counts successes, such as "Hits in fights". More is always better.
	What       string
	Tries, Got int
	Expected   float64
}

// Scorer is implemented by [Rules] that can say how near each seat is to winning.
type Scorer[S any] interface {
	Progress(s *S) Progress
}

// Progress is how far the seats have come. It may rest on secrets.
type Progress struct {
	// What is being counted, and Goal how many it takes.
	What   string
	Goal   int
	BySeat []int
}

// Moment is a key event, told with all cards face up.
type Moment struct{ Kind, Line string }

// Chronicle is what one outcome adds to a finished game's summary.
type Chronicle struct {
	Moments []Moment
	Gambles []Gamble
	// Progress is as it stands afterwards.
	Progress Progress
}

func (p *position[S, V]) Chronicle(o Outcome, names Names) (c Chronicle, err error) {
	defer catch(&err)
	for _, e := range o.events {
		if lucky, ok := e.(Lucky[S]); ok {
			c.Gambles = append(c.Gambles, lucky.Gambles(p.state)...)
		}
		event := e.(Event[S])
		event.Apply(p.state)
		if key, ok := e.(Momentous); ok && key.Moment() != "" {
			if line := event.Tell(p.state, Reader{Seat: AllSeeing, Names: names}); line != "" {
				c.Moments = append(c.Moments, Moment{key.Moment(), line})
			}
		}
	}
	if scorer, ok := p.rules.(Scorer[S]); ok {
		c.Progress = scorer.Progress(p.state)
	}
	return c, nil
}
