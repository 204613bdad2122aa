package phrase

import (
	"regexp"
	"slices"
	"strings"
)

// Wish is something that a text can ask for which is about its writer, and no one game.
type Wish string

// The wishes, and what [Request.Rest] holds for each.
const (
	Rematch   Wish = "rematch"    // nothing
	NewGame   Wish = "new"        // the game and its players: "trashed with Bo"
	ListGames Wish = "games"      // nothing
	SetName   Wish = "name"       // the name
	SetZone   Wish = "zone"       // a place
	Digest    Wish = "digest"     // an hour, or nothing
	EveryTurn Wish = "every turn" // nothing
	Away      Wish = "away"       // the dates
	Back      Wish = "back"       // nothing
	Standings Wish = "standings"  // nothing
	LeaveClub Wish = "leave club" // its name, or nothing
	SitOut    Wish = "sit out"    // the season, as "2" or "2 of The Smiths", or nothing
	Enter     Wish = "enter"      // the same
)

// Request is one wish in a text.
type Request struct {
	Wish Wish   `json:"wish"`
	Rest string `json:"rest,omitempty"`
}

// The parts that requests are made of. A clause must be a request from end to end, so one with a "not" or an "if" is none.
const (
	leadIn = `(?:(?:please|pls|ok|okay|yes|yeah|sure|oh|so|well|now|also|just|then|hi|hello|turnpost|p\.?s\.?|(?:can|could|would|will) you|(?:can|could|may|shall) (?:i|we)|` +
		`(?:i|we)(?:(?:['’]d| would) (?:like|love|prefer|rather)| want| demand| need)(?: to)?|let['’]?s|let us|how about|what about|fancy|anyone for|time for|(?:i['’]?m |i am )?up for|` +
		`have|get|do|go for|ask for|give me|send(?: me)?|set up|start|play|make it):? )*?`
	leadOut     = `(?: (?:please|pls|thanks|thank you|now|then|instead|for me|from now on|anyone|everyone))*`
	changeMy    = `(?:(?:set|change|update|make|switch) )?(?:my |the )?`
	changedTo   = `(?: is| to| should be)?:?`
	allGames    = `(?:(?:from|in|for|to|on) )?(?:all(?: of)?(?: my| the)? games|every game|everywhere)`
	iAm         = `(?:i['’]?m |i am |i['’]ll be |i will be |we['’]re |we are |mark me )?`
	capitalised = `(?-i:[\p{Lu}\p{Lo}])\S*`
	aSeason     = `(?:the |this )?season(?: (\d+(?: of .+?)?))?`
	gameOf      = `(?:an? )?(?:new |another )?(?:game of )?`
)

// form is one way to say a wish. GAME stands for any title, and the groups, joined, are the request's rest.
type form struct {
	wish    Wish
	pattern string
	// runsOn means that it takes in the clauses after it, as a list of players does.
	runsOn bool
	// outsideGames means that in a reply about a game, the words are that game's.
	outsideGames bool
}

// hallmarks are the words that a wish cannot be said without one of. A clause with
// none is spared its patterns, which are slow. GAME stands for any title.
var hallmarks = map[Wish]string{
	Rematch: "match again game another", NewGame: "new game GAME", ListGames: "games", Standings: "standings who", LeaveClub: "club",
	SetName: "name call", SetZone: "zone time", EveryTurn: "digest turn", Digest: "digest day", Away: "away", Back: "back",
	SitOut: "season", Enter: "season",
}

var forms = []form{
	{wish: Rematch, pattern: `(?:an? |the |another )?re-?match|play again|(?:are )?we playing again(?: or not)?|another game|(?:shall|can|could) we have another (?:go|one)`},
	{wish: NewGame, pattern: gameOf + `((?:GAME)(?: game)? (?:with|against) .+?)`, runsOn: true},
	{wish: NewGame, pattern: `(?:an? )?(?:new|another) (?:game of )?((?:GAME)(?: game)?|game(?: (?:with|against) .+?)?)|(?:start|play) (?:a game of )?(GAME)|new`, runsOn: true},
	{wish: NewGame, pattern: `new (\S+ with .+?)`, runsOn: true, outsideGames: true},
	{wish: ListGames, pattern: `(?:(?:list|show|show me|tell me|see|what are|a list of) )?(?:all )?(?:of )?(?:my )?games|(?:what|which) games (?:am i (?:in|playing)|do i have)`},
	{wish: Standings, pattern: `(?:(?:show|show me|tell me|see|what are) )?(?:the )?(?:season['’]?s? |club['’]?s? )?standings`},
	{wish: Standings, pattern: `who(?: is|['’]s) (?:winning|leading|ahead|in the lead)`, outsideGames: true},
	{wish: SitOut, pattern: `(?:sit out|withdraw from|take me out of) ` + aSeason},
	{wish: Enter, pattern: `(?:enter|put me in) ` + aSeason},
	{wish: LeaveClub, pattern: `(?:leave|quit|take me out of|remove me from) (?:the |this |my )?club(?:: (.+?)| (` + capitalised + `.*?))?`},
	{wish: SetName, pattern: `(?:set|change|update) (?:my )?name (?:to )?(.+?)|name:? ((?:\S+ ){0,2}?\S+?)`},
	{wish: SetName, pattern: `(?:my name(?: is| should be|['’]s)|(?:(?:everyone|everybody|they all|they|people|my friends) calls?|call) me) (` + capitalised + `(?: ` + capitalised + `){0,3}?)`},
	{wish: SetZone, pattern: changeMy + `(?:time ?)?zone` + changedTo + ` (.+?)|(?:i['’]?m|i am|put me) (?:on|in) (.+?) time(?: ?zone)?`},
	{wish: EveryTurn, pattern: `(?:no(?: more)?|stop(?: the| my)?|turn off(?: the| my)?) digests?|digest (?:off|none)|(?:e?mail me |an? e?mail (?:for )?)?(?:every|each) turn`},
	{wish: Digest, pattern: `(?:(?:(?:switch|change)(?: me)? to |put me on |turn on )?(?:an? |the |my )?(?:daily )?digest(?: on)?|(?:only )?(?:e?mail me |one e?mail )(?:just |only )?(?:once )?a day)(?:(?: at)? (\d.*?|noon))?`},
	{wish: Away, pattern: iAm + `(?:going )?away (?:` + allGames + `|(?:from )?all) (.+?)|` + iAm + `(?:going )?away (.+?),? ` + allGames},
	{wish: Back, pattern: iAm + `back (?:` + allGames + `|all)`},
	{wish: Away, pattern: iAm + `(?:going )?away (.+?)`, outsideGames: true},
	{wish: Back, pattern: iAm + `back`, outsideGames: true},
}

var (
	sentenceEnd  = regexp.MustCompile(`[.!?]+(?:\s+|$)`)
	abbreviation = regexp.MustCompile(`(?i)\b(?:mrs?|ms|dr|st)$`)
	clauseEnd    = regexp.MustCompile(`(?i)(?:[,;]| [-–—]) (?:and |but )?| (?:and|but) `)
	hedge        = regexp.MustCompile(`(?i)\b(?:if|unless|when|maybe|perhaps|later|sometime|not now|not yet|says?|said)\b`)
	retraction   = regexp.MustCompile(`(?i)\b(?:never ?mind|(?:scratch|ignore|cancel|forget) (?:that|it)|just kidding|second thoughts?|actually,? (?:no|not|don['’]?t))\b|^(?:no|nope|nah)\b(?:,? (?:thanks|thank you|way|wait))?[.! ]*$`)
	politeness   = regexp.MustCompile(`(?i)^(?:please|thanks|thank you|cheers)$`)
	// isProse tells "name your price" from a name, and signatureField knows "Name: Ann Smith".
	isProse        = regexp.MustCompile(`(?i)^(?:the|a|an|your|my|of|is|it|that|this|one|out|in)\b(?: |$)`)
	signatureField = regexp.MustCompile(`^[\w ]+:`)
	// ownsItsLine are the commands whose line is chat or moves, whatever it says.
	ownsItsLine = regexp.MustCompile(`(?i)^(?:say|plan)\b`)
)

// RequestReader finds requests. It is safe for concurrent use.
type RequestReader struct {
	// patterns has one for each of the forms.
	patterns []*regexp.Regexp
	// hallmarks has theirs too.
	hallmarks [][]string
	// keywords are those whose slips are forgiven.
	keywords []string
}

// NewRequestReader knows the titles of the games that can be started, with or without their spaces.
func NewRequestReader(titles []string) RequestReader {
	quoted := make([]string, len(titles))
	for i, title := range titles {
		quoted[i] = strings.ReplaceAll(regexp.QuoteMeta(title), " ", " ?")
	}
	r := RequestReader{keywords: slices.Concat(requestWords, strings.Fields(strings.ToLower(strings.Join(titles, " "))))}
	for _, f := range forms {
		pattern := strings.ReplaceAll(f.pattern, "GAME", strings.Join(quoted, "|"))
		r.patterns = append(r.patterns, regexp.MustCompile(`(?i)^`+leadIn+`(?:`+pattern+`)`+leadOut+`$`))
		r.hallmarks = append(r.hallmarks, strings.Fields(strings.ToLower(strings.ReplaceAll(hallmarks[f.wish], "GAME", strings.Join(titles, " ")))))
	}
	return r
}

// Read takes the requests out of the writer's own lines, and returns what is left of those.
// inGame means that the text answers mail about a game, to which a bare "away" or "back" belongs.
func (r RequestReader) Read(s *Script, inGame bool) (requests []Request, rest string) {
	if s.cutShort {
		return nil, "" // what was not read could take anything back
	}
	var left []string
	for _, line := range s.said {
		var kept string
		for line != "" && !ownsItsLine.MatchString(line) {
			var sentence string
			sentence, line = cutSentence(line)
			found, others := r.readSentence(sentence, inGame)
			requests, kept = append(requests, found...), kept+others
			if retraction.MatchString(others) && len(requests) > 0 {
				requests = requests[:len(requests)-1]
			}
		}
		left = append(left, kept+line)
	}
	return slices.Compact(requests), strings.TrimSpace(strings.Join(left, "\n"))
}

func cutSentence(line string) (first, rest string) {
	for _, at := range sentenceEnd.FindAllStringIndex(line, -1) {
		if !abbreviation.MatchString(line[:at[0]]) {
			return line[:at[1]], line[at[1]:]
		}
	}
	return line, ""
}

func (r RequestReader) readSentence(sentence string, inGame bool) (requests []Request, rest string) {
	if hedge.MatchString(sentence) {
		return nil, sentence
	}
	clauses := clauseEnd.Split(strings.TrimRight(strings.Join(strings.Fields(sentence), " "), ".!?"), maxClauses)
	var others []string
	for len(clauses) > 0 {
		request, length := r.readClauses(clauses, inGame)
		if length == 0 {
			others, length = append(others, clauses[0]), 1
		} else {
			requests = append(requests, request)
		}
		clauses = clauses[length:]
	}
	if others = slices.DeleteFunc(others, politeness.MatchString); len(requests) == 0 {
		return nil, sentence
	} else if len(others) == 0 {
		return requests, ""
	}
	return requests, strings.Join(others, ", ") + ". "
}

// readClauses reads the request that some clauses open with, and says how many it takes.
func (r RequestReader) readClauses(clauses []string, inGame bool) (_ Request, length int) {
	// In "away 5 days, all games" the comma parts nothing.
	if len(clauses) > 1 {
		if request, f, found := r.match(clauses[0]+" "+clauses[1], true); found && f.wish == Away && !strings.Contains(request.Rest, clauses[1]) {
			return request, 2
		}
	}
	request, f, found := r.match(clauses[0], inGame)
	if !found {
		return request, 0
	}
	namesPlayers := f.runsOn && (strings.Contains(strings.ToLower(request.Rest), " with ") || strings.Contains(strings.ToLower(request.Rest), " against "))
	for length = 1; namesPlayers && length < len(clauses); length++ {
		if _, _, isNext := r.match(clauses[length], inGame); isNext || politeness.MatchString(clauses[length]) {
			break
		}
		request.Rest += ", " + strings.TrimSuffix(clauses[length], " please")
	}
	return request, length
}

func (r RequestReader) match(clause string, inGame bool) (Request, form, bool) {
	request, f, found := r.matchExactly(clause, inGame)
	if mended := r.mend(clause); mended != clause {
		// "new trashd with Bo" is a request as it stands, and a better one when mended.
		if better, its, matches := r.matchExactly(mended, inGame); matches && (!found || f.wish == NewGame) {
			return better, its, true
		}
	}
	return request, f, found
}

func (r RequestReader) matchExactly(clause string, inGame bool) (Request, form, bool) {
	lower := strings.ToLower(clause)
	for i, f := range forms {
		if !hasAny(lower, r.hallmarks[i]) {
			continue
		}
		if groups := r.patterns[i].FindStringSubmatch(strings.Trim(clause, `"“”`)); groups != nil && (!inGame || !f.outsideGames) {
			request := Request{f.wish, strings.Trim(strings.Join(groups[1:], ""), `"“” `)}
			isSetting := f.wish == SetName || f.wish == SetZone
			return request, f, !isSetting || !isProse.MatchString(request.Rest) && (!inGame || !signatureField.MatchString(clause))
		}
	}
	return Request{}, form{}, false
}
