package webhook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// Notice is what a player is told. Title and Text hold players' names, so no
// format may read them as markup. Deadline and URL may be left out.
type Notice struct {
	ID       string    `json:"id"`
	Kind     string    `json:"kind"`
	Game     string    `json:"game"`
	Title    string    `json:"title"`
	Text     string    `json:"text"`
	URL      string    `json:"url"`
	Deadline time.Time `json:"deadline,omitzero"`
}

// The services' limits. Counting bytes is safe however they count characters.
const (
	maxTitle   = 250
	maxDiscord = 2000
	maxSlack   = 3000
	maxNtfy    = 4000 // from 4096, a message becomes an attachment
)

const deadlineLayout = "Mon 2 Jan 15:04 UTC"

func newRequest(ctx context.Context, h Hook, n Notice) (*http.Request, error) {
	n.Deadline = n.Deadline.UTC()
	body, err := encode(h.Format, n)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "Turnpost")
	request.Header.Set("Content-Type", "application/json")
	switch h.Format {
	case Discord:
		// Without wait, Discord reports success for a message that it then drops.
		query := request.URL.Query()
		query.Set("wait", "true")
		request.URL.RawQuery = query.Encode()
	case Ntfy:
		request.Header.Set("Content-Type", "text/plain; charset=utf-8")
		if n.Title != "" {
			// Always as an RFC 2047 word, so that a name is never decoded as one.
			request.Header.Set("Title", "=?UTF-8?B?"+base64.StdEncoding.EncodeToString([]byte(n.title()))+"?=")
		}
		if n.URL != "" {
			request.Header.Set("Click", n.link())
		}
	case Slack, JSON:
	}
	return request, nil
}

func encode(format Format, n Notice) ([]byte, error) {
	switch format {
	case Discord:
		return json.Marshal(forDiscord(n))
	case Slack:
		return json.Marshal(forSlack(n))
	case Ntfy:
		return []byte(forNtfy(n)), nil
	case JSON:
	}
	return json.Marshal(n)
}

type discordMessage struct {
	Content  string `json:"content"`
	Mentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
	Flags int `json:"flags"`
}

var (
	// The slash is here so that a name cannot become a link.
	discordMarks = regexp.MustCompile("[\\\\*_~`|<>\\[\\]@#/]")
	discordLists = regexp.MustCompile(`(?m)^([ \t]*\d*)([-+.])`)
)

func escapeDiscord(text string) string {
	return discordLists.ReplaceAllString(discordMarks.ReplaceAllString(text, `\$0`), `$1\$2`)
}

func forDiscord(n Notice) discordMessage {
	const suppressEmbeds = 1 << 2
	var head, foot string
	if title := n.title(); title != "" {
		head = "**" + escapeDiscord(title) + "**\n"
	}
	if !n.Deadline.IsZero() {
		foot += fmt.Sprintf("\nDeadline: <t:%d:f>", n.Deadline.Unix())
	}
	if n.URL != "" {
		foot += "\n<" + n.link() + ">"
	}
	text := fit(n.Text, maxDiscord-len(head)-len(foot), escapeDiscord)
	return discordMessage{Content: head + text + foot, Flags: suppressEmbeds}
}

type slackMessage struct {
	// Text is what a phone's notification shows.
	Text        string       `json:"text"`
	Markdown    bool         `json:"mrkdwn"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
	Blocks      []slackBlock `json:"blocks"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

var escapeSlack = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

func forSlack(n Notice) slackMessage {
	text := fit(n.title()+"\n"+n.Text, maxSlack, escapeSlack)
	var foot string
	if !n.Deadline.IsZero() {
		foot = fmt.Sprintf("Deadline: <!date^%d^{date_short_pretty} {time}|%s>\n", n.Deadline.Unix(), n.Deadline.Format(deadlineLayout))
	}
	if n.URL != "" {
		foot += "<" + escapeSlack(n.link()) + "|Open the game>"
	}
	blocks := []slackBlock{{"section", slackText{"plain_text", text}}}
	if foot != "" {
		blocks = append(blocks, slackBlock{"section", slackText{"mrkdwn", foot}})
	}
	return slackMessage{Text: text, Blocks: blocks}
}

func forNtfy(n Notice) string {
	var foot string
	if !n.Deadline.IsZero() {
		foot = "\nDeadline: " + n.Deadline.Format(deadlineLayout)
	}
	// For an empty message, ntfy shows the word "triggered".
	return fit(cmp.Or(n.Text, n.Title), maxNtfy-len(foot), asIs) + foot
}

func (n Notice) title() string {
	return fit(strings.Join(strings.Fields(n.Title), " "), maxTitle, asIs)
}

var linkBreakers = strings.NewReplacer("<", "%3C", ">", "%3E", "|", "%7C", " ", "%20", "\r", "", "\n", "")

func (n Notice) link() string { return linkBreakers.Replace(n.URL) }

func asIs(text string) string { return text }

// fit drops control characters and escapes text, in at most limit bytes. It
// cuts before it escapes, since half an escape would be markup again.
func fit(text string, limit int, escape func(string) string) string {
	runes := []rune(strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)))
	out := escape(string(runes))
	for len(out) > limit && len(runes) > 0 {
		runes = runes[:max(0, len(runes)*limit/len(out)-1)]
		out = escape(string(runes)) + "…"
	}
	return out
}
