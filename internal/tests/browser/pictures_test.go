package browser

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// folderFrom skips a test that was not asked for its pictures.
func folderFrom(t *testing.T, variable string) string {
	t.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		t.Skipf("set %s to a folder for the pictures", variable)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestPicturesOfEveryPage(t *testing.T) {
	folder := folderFrom(t, "TURNPOST_TEST_PAGE_PICTURES")
	onEveryPage(t, func(b *tab, name string) {
		for _, s := range []screen{desktop, phone} {
			for _, theme := range []string{"dark", "light"} {
				picture := run(b.resize(s).prefer("color-scheme", theme), chromedp.FullScreenshot(100))
				b.must(os.WriteFile(filepath.Join(folder, name+"-"+s.name+"-"+theme+".png"), picture, 0o644))
			}
		}
	})
}

func TestPicturesForTheReadme(t *testing.T) {
	folder := folderFrom(t, "TURNPOST_TEST_README_PICTURES")
	w := newWorld(t)
	people := w.players("Ann", "Bo", "Cy", "Dolores")
	midTurn := inLords(func(v trashlords.View, _ trashlords.Player) bool { return v.Actions == 3 })
	for _, table := range []struct {
		game   string
		wanted moment
	}{
		{"trashed", func(g testkit.Game) bool { return g.Step > 14 && offers("wild")(g) }},
		{"trashlords", func(g testkit.Game) bool { return handOfFive(g) && lateGame(g) && midTurn(g) }},
	} {
		g := w.find(setup{game: table.game, people: people}, table.wanted)
		g.say(people[1], "Somebody stop Ann.")
		g.say(people[0], "Too late for that.")
		b := w.tab(screen{width: 1100, height: phone.height}).as(people[0]).open(g.path).inPhoneFont()
		wide := b.picture()
		narrow := b.resize(phone).prefer("color-scheme", "dark").picture()

		var file bytes.Buffer
		w.must((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, fewColours(beside(wide, narrow))))
		if file.Len() >= 150_000 {
			t.Fatalf("the picture of %s takes %d bytes", table.game, file.Len())
		}
		w.must(os.WriteFile(filepath.Join(folder, table.game+".png"), file.Bytes(), 0o644))
	}
}

func (b *tab) picture() image.Image {
	b.Helper()
	picture, err := png.Decode(bytes.NewReader(run(b, chromedp.CaptureScreenshot())))
	b.must(err)
	return picture
}

func beside(left, right image.Image) *image.RGBA {
	shift := image.Pt(left.Bounds().Dx()+16, 0)
	both := image.NewRGBA(left.Bounds().Union(right.Bounds().Add(shift)))
	draw.Draw(both, left.Bounds(), left, image.Point{}, draw.Src)
	draw.Draw(both, right.Bounds().Add(shift), right, image.Point{}, draw.Src)
	return both
}

// fewColours makes a picture small. It keeps adding the colour that is worst served so far.
func fewColours(picture *image.RGBA) *image.Paletted {
	counts := map[[4]uint8]float64{}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		counts[[4]uint8(pixel)]++
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b [4]uint8) int { return slices.Compare(a[:], b[:]) })
	harm := slices.Repeat([]float64{math.Inf(1)}, len(colours))
	var palette color.Palette
	for range 256 {
		next := colours[slices.Index(harm, slices.Max(harm))]
		palette = append(palette, color.RGBA{next[0], next[1], next[2], next[3]})
		for i, c := range colours {
			distance := 0.0
			for channel := range c {
				gap := float64(c[channel]) - float64(next[channel])
				distance += gap * gap
			}
			harm[i] = min(harm[i], distance*counts[c])
		}
	}
	small := image.NewPaletted(picture.Bounds(), palette)
	draw.Draw(small, small.Bounds(), picture, image.Point{}, draw.Src)
	return small
}
