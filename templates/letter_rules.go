package templates

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// TableText is what mail about a table holds whatever has just happened: the question, the board and some headings.
func TableText(t projections.Table) string {
	lines := []string{singlesTitle, privateLinks, unsubscribeLabel}
	if t.Prompt != nil {
		lines = append(lines, t.Prompt.Question)
	}
	if t.View != nil {
		// In HTML, a card has no brackets.
		lines = append(lines, strings.NewReplacer("[", "", "]", "").Replace(boardOf(t).Text(t)))
	}
	return strings.Join(lines, "\n")
}

// RulesText is the rules as a mail gives them. It takes as long as ten moves do.
func RulesText(t projections.Table, setup games.Setup) string {
	var lines []string
	for _, s := range guideSections(t, setup) {
		lines = append(append(lines, s.title), s.lines...)
	}
	return strings.Join(lines, "\n")
}

// guideSections is the how-to-play page without its pictures and their captions.
func guideSections(t projections.Table, setup games.Setup) (sections []section) {
	var page bytes.Buffer
	_ = boardOf(t).Guide(setup).Render(context.Background(), &page) // a buffer takes all
	root, _ := html.Parse(&page)
	var question string
	var walk func(*html.Node)
	walk = func(node *html.Node) {
		switch tag := tagOf(node); {
		case tag == "figure":
		case tag == "h2":
			sections = append(sections, section{title: wordsIn(node)})
		case tag == "dt":
			question = wordsIn(node) + " "
		case len(sections) > 0 && tag == "li" && isWordAfterWord(node):
			// On a line of its own, such a word could pass for a move typed into a quote.
			lines := sections[len(sections)-1].lines
			lines[len(lines)-1] += ", " + wordsIn(node)
		case len(sections) > 0 && (tag == "p" || tag == "li" || tag == "dd"):
			last := &sections[len(sections)-1]
			last.lines, question = append(last.lines, question+wordsIn(node)), ""
		default:
			for child := range node.ChildNodes() {
				walk(child)
			}
		}
	}
	walk(root)
	return sections
}

// isWordAfterWord knows an item of a list of single words, after the first.
func isWordAfterWord(item *html.Node) bool {
	before := item.PrevSibling
	return before != nil && tagOf(before) == "li" && !strings.Contains(wordsIn(before)+wordsIn(item), " ")
}

func tagOf(node *html.Node) string {
	if node.Type != html.ElementNode {
		return ""
	}
	return node.Data
}

func wordsIn(parent *html.Node) string {
	var b strings.Builder
	for node := range parent.ChildNodes() {
		switch tag := tagOf(node); {
		case node.Type == html.TextNode:
			b.WriteString(node.Data)
		case tag == "svg" || slices.Contains(node.Attr, html.Attribute{Key: "aria-hidden", Val: "true"}):
		case tag == "br" || tag == "h3":
			b.WriteString(wordsIn(node) + ": ")
		case tag == "small":
			b.WriteString(" (" + strings.TrimSuffix(wordsIn(node), ".") + ")")
		default:
			b.WriteString(wordsIn(node))
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}
