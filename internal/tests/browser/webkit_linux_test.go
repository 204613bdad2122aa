package browser

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// webkit is a window of WebKitGTK, which has Safari's engine, driven by WebDriver.
type webkit struct {
	*world
	// session is the address below which its commands lie.
	session string
}

func (w *world) webkit() *webkit {
	w.Helper()
	for _, program := range []string{"WebKitWebDriver", "xvfb-run"} {
		if _, err := exec.LookPath(program); err != nil {
			missing(w.T, "no "+program+": install webkit2gtk-driver and xvfb")
		}
	}
	spare, err := new(net.ListenConfig).Listen(w.Context(), "tcp", "127.0.0.1:0")
	w.must(err)
	port := spare.Addr().(*net.TCPAddr).Port
	w.must(spare.Close())
	driver := exec.CommandContext(w.Context(), "xvfb-run", "--auto-servernum", "WebKitWebDriver", fmt.Sprint("--port=", port))
	driver.Env = append(driver.Environ(), "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	// In a group of its own, so that the display and the browser end with it.
	driver.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	driver.Cancel = func() error { return syscall.Kill(-driver.Process.Pid, syscall.SIGTERM) }
	w.must(driver.Start())
	w.Cleanup(func() { _ = driver.Wait() }) // it reports the signal

	k := &webkit{w, fmt.Sprint("http://127.0.0.1:", port, "/session")}
	var opened struct{ SessionID string }
	k.retry(func() error { return k.try("", `{"capabilities":{}}`, &opened) })
	k.session += "/" + opened.SessionID
	return k
}

func (k *webkit) try(command, body string, value any) error {
	request, err := http.NewRequestWithContext(k.Context(), http.MethodPost, k.session+command, strings.NewReader(body))
	k.must(err)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s %s", command, body, response.Status, answer.Value)
	}
	return json.Unmarshal(answer.Value, value)
}

func (k *webkit) retry(attempt func() error) {
	k.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if err := attempt(); err == nil {
			return
		} else if time.Now().After(end) {
			k.Fatal(err)
		}
	}
}

func (k *webkit) do(command, body string) {
	k.Helper()
	k.must(k.try(command, body, new(json.RawMessage)))
}

func webkitEval[T any](k *webkit, expression string) (value T) {
	k.Helper()
	k.must(k.try("/execute/sync", `{"args":[],"script":`+quoted("return "+expression)+`}`, &value))
	return value
}

func (k *webkit) until(condition string) {
	k.Helper()
	k.retry(func() error {
		if !webkitEval[bool](k, "Boolean("+condition+")") {
			return fmt.Errorf("never true: %s", condition)
		}
		return nil
	})
}

// element is the address below which the commands for an element lie.
func (k *webkit) element(expression string) string {
	k.Helper()
	const key = "element-6066-11e4-a52e-4f735466cecf" // as the standard names it
	return "/element/" + webkitEval[map[string]string](k, "(document.getAnimations().forEach((a) => a.finish()), "+expression+")")[key]
}

func (k *webkit) click(expression string) {
	k.Helper()
	k.do(k.element(expression)+"/click", "{}")
}

func TestBothGamesArePlayedToTheEndInWebKit(t *testing.T) {
	t.Parallel()
	w := newSite(t)
	k, ann := w.webkit(), w.player("ann", "Ann")
	for _, short := range shortGames {
		short.people = []player{ann}
		w.seed.Store(short.seed - 1)
		g := w.deal(short.setup)
		k.do("/url", `{"url":`+quoted(w.mailed("turn", ann.email))+`}`)
		k.do(k.element(first("#text"))+"/value", `{"text":"good game"}`)
		k.until("window.samePage = true")
		for before := ann.Game(g.id); !over(before); before = ann.Game(g.id) {
			move := moveButton(ann.Hint(g.id))
			k.click(first("h1")) // or two quick moves in one place would be a double click
			if sheet := webkitEval[string](k, move+`.closest("[popover]")?.id ?? ""`); sheet != "" {
				k.click(first(`[popovertarget="` + sheet + `"]:not([popovertargetaction])`))
				k.click(first("#" + sheet + " h2"))
			}
			k.click(move)
			k.until(first("[name=prompt]") + "?.value !== " + quoted(before.Prompt.ID))
		}
		k.until(`window.samePage && /won|draw/.test(document.title)`)
		k.click(labelled("Send"))
		k.until(first(".talk") + `?.innerText.includes("good game")`)
	}
}
