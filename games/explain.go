package games

// Explainer is implemented by [Rules] that can say why a move is not allowed.
type Explainer[V View] interface {
	// WhyNot is whole sentences, or "" if there is nothing useful to say. The
	// seat is awaited, and the move is not among its choices. It may be any
	// text, such as a verb alone, or a move followed by its [Phrasing.About].
	WhyNot(v V, m Move, names Names) string
}

func (p *position[S, V]) WhyNot(seat Seat, m Move, names Names) string {
	explainer, explains := p.rules.(Explainer[V])
	prompt, awaited := p.Ask(seat, names)
	if _, isLegal := prompt.Find(m); !explains || !awaited || isLegal {
		return ""
	}
	return explainer.WhyNot(p.rules.View(p.state, seat), m, names)
}
