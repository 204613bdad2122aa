package testkit

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// Browser follows links and submits forms, with scripts off.
type Browser struct {
	t      testing.TB
	client *http.Client
}

// NewBrowser returns one with no cookies yet.
func NewBrowser(t testing.TB) *Browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &Browser{t, &http.Client{Jar: jar}}
}

// NewScanner returns a browser that keeps no cookies.
func NewScanner(t testing.TB) *Browser { return &Browser{t, &http.Client{}} }

// Page is where a request ended up.
type Page struct {
	*goquery.Document
	URL    *url.URL
	Status int
	// Redirected is the status of the last redirect on the way, or 0.
	Redirected int
	Header     http.Header
	Body       string

	browser *Browser
	// fileField and file are what [Page.Attach] chose.
	fileField, file string
}

// Attach chooses a file for the next form that is sent.
func (p Page) Attach(field, content string) Page {
	p.fileField, p.file = field, content
	return p
}

// Open gets a page.
func (b *Browser) Open(address string) Page {
	b.t.Helper()
	return b.Send(http.MethodGet, address, nil, nil)
}

// Stream opens an address whose answer goes on, until the test ends.
func (b *Browser) Stream(address string) io.Reader {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), http.MethodGet, address, nil)
	if err != nil {
		b.t.Fatal(err)
	}
	response, err := b.client.Do(request) //nolint:bodyclose // the test's context closes it
	if err != nil || response.StatusCode != http.StatusOK {
		b.t.Fatal(response, err)
	}
	return response.Body
}

// Send makes any request.
func (b *Browser) Send(method, address string, form url.Values, header http.Header) Page {
	b.t.Helper()
	return b.send(method, address, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()), header)
}

func (b *Browser) send(method, address, contentType string, content io.Reader, header http.Header) Page {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, address, content)
	if err != nil {
		b.t.Fatal(err)
	}
	if header != nil {
		request.Header = header
	}
	request.Header.Set("Content-Type", contentType)
	response, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		b.t.Fatal(err)
	}
	p := Page{URL: response.Request.URL, Status: response.StatusCode, Header: response.Header, Body: string(body), browser: b}
	if before := response.Request.Response; before != nil {
		p.Redirected = before.StatusCode
	}
	if p.Document, err = goquery.NewDocumentFromReader(bytes.NewReader(body)); err != nil {
		b.t.Fatal(err)
	}
	return p
}

// Words is the page's text, with its white space folded.
func (p Page) Words() string { return strings.Join(strings.Fields(p.Find("body").Text()), " ") }

// Expect fails the test unless the page has this status and all these words.
func (p Page) Expect(status int, phrases ...string) Page {
	p.browser.t.Helper()
	for _, phrase := range append(phrases, "") {
		if p.Status != status || !strings.Contains(p.Words(), phrase) {
			p.browser.t.Fatalf("%s: want %d with %q, got %d: %s", p.URL.Path, status, phrase, p.Status, p.Words())
		}
	}
	return p
}

// Moves lists the moves that the page has buttons for.
func (p Page) Moves() []string {
	return p.Find("button[name=move]").Map(func(_ int, b *goquery.Selection) string { return b.AttrOr("value", "") })
}

// Play presses a move's button.
func (p Page) Play(move string) Page {
	p.browser.t.Helper()
	return p.submit(p.Find(`button[name=move][value="`+move+`"]`), move)
}

// Press presses the button with this label, after typing pairs of field name and value.
func (p Page) Press(label string, typed ...string) Page {
	p.browser.t.Helper()
	return p.submit(p.labelled("button", label), label, typed...)
}

// Follow opens the link with this label.
func (p Page) Follow(label string) Page {
	p.browser.t.Helper()
	href, found := p.labelled("a[href]", label).Attr("href")
	if !found {
		p.browser.t.Fatalf("no link %q on: %s", label, p.Words())
	}
	return p.browser.Open(p.resolve(href))
}

func (p Page) labelled(selector, label string) *goquery.Selection {
	return p.Find(selector).Not("[hidden]").FilterFunction(func(_ int, s *goquery.Selection) bool { return strings.Contains(s.Text(), label) })
}

func (p Page) resolve(href string) string {
	address, err := p.URL.Parse(href)
	if err != nil {
		p.browser.t.Fatal(err)
	}
	return address.String()
}

func (p Page) submit(button *goquery.Selection, label string, typed ...string) Page {
	p.browser.t.Helper()
	button = button.First()
	form := button.Closest("form[method=post]")
	if owner, elsewhere := button.Attr("form"); elsewhere {
		form = p.Find("form#" + owner)
	}
	if form.Length() == 0 {
		p.browser.t.Fatalf("no button %q in a form on: %s", label, p.Words())
	}
	return p.sendForm(form, button, typed...)
}

// sendForm sends a form by one of its buttons, or by none if that selection is empty.
func (p Page) sendForm(form, button *goquery.Selection, typed ...string) Page {
	p.browser.t.Helper()
	values := url.Values{}
	fields := form.Find("input, select, textarea").Not("[form]").AddSelection(p.Find(`[form="` + form.AttrOr("id", "") + `"]`).Not("button"))
	for _, field := range fields.AddSelection(button.Filter("[name]")).EachIter() {
		name := field.AttrOr("name", "")
		switch {
		case field.Is("[type=radio]:not([checked]), [type=checkbox]:not([checked])"):
		case field.Is("[type=checkbox]"):
			values.Add(name, field.AttrOr("value", ""))
		case field.Is("textarea"):
			values.Set(name, field.Text())
		case field.Is("select"):
			values.Set(name, field.Find("option[selected]").AddSelection(field.Find("option")).AttrOr("value", ""))
		default:
			values.Set(name, field.AttrOr("value", ""))
		}
	}
	for i := 0; i < len(typed); i += 2 {
		// "email" means "email-p2" beside that seat's button.
		name := button.Closest("form").Find(`[name^="`+typed[i]+`-p"]`).AttrOr("name", typed[i])
		if fields.Filter(`[name="`+name+`"]`).AddSelection(form.Find(`button[name="`+name+`"]`)).Length() == 0 {
			p.browser.t.Fatalf("no field %q on: %s", name, p.Words())
		}
		values.Set(name, typed[i+1])
	}
	action := p.resolve(button.AttrOr("formaction", form.AttrOr("action", "")))
	if p.fileField == "" {
		return p.browser.Send(http.MethodPost, action, values, nil)
	}
	// Writes to a buffer cannot fail.
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name, all := range values {
		for _, value := range all {
			_ = parts.WriteField(name, value)
		}
	}
	file, _ := parts.CreateFormFile(p.fileField, "upload")
	_, _ = io.WriteString(file, p.file)
	_ = parts.Close()
	return p.browser.send(http.MethodPost, action, parts.FormDataContentType(), &body, nil)
}
