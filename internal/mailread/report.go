package mailread

import (
	"cmp"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/internal/mailfault"
)

// Enough for any server's explanation, and for the header of what it returns.
const (
	maxReasonBytes = 16 << 10
	maxReportBytes = 128 << 10
	maxShownReason = 300
)

var (
	returnedID      = regexp.MustCompile(`(?im)^[> \t]*(?:x-original-|original-)?message-id:\s*(\S+)`)
	returnedReplyTo = regexp.MustCompile(`(?im)^[> \t]*reply-to:\s*(.+)`)
	returnedCopy    = regexp.MustCompile(`(?im)^(?:received|return-path|message-id|dkim-signature|mime-version):`)
	smtpRefusal     = regexp.MustCompile(`\b[45]\d\d[ -]#?[45]\.\d`)
)

func (p *part) isStatus() bool {
	return !p.enclosed && strings.HasPrefix(p.mediaType, "message/") && strings.HasSuffix(p.mediaType, "delivery-status")
}

// isDeliveryReport is given what [isNotice] said of the mail.
func isDeliveryReport(parts []*part, text bodies, notice bool) bool {
	header := parts[0].header
	if strings.EqualFold(parts[0].params["report-type"], "delivery-status") || slices.ContainsFunc(parts, (*part).isStatus) ||
		hasField(header, "X-Failed-Recipients", "X-MS-Exchange-Message-Is-Ndr") {
		return true
	}
	if parts[0].mediaType == "multipart/report" || notice && hasNoticeSubject(header) {
		return false
	}
	from := strings.ToLower(header.Get("From"))
	if containsAny(from, "mailer-daemon", "mailer_daemon", "mailerdaemon", "mail delivery s") {
		return true
	}
	// A postmaster may be a player, and a null sender may be on holiday.
	if !strings.Contains(from, "postmaster@") && !notice && !isBulk(header) {
		return false
	}
	return containsAny(subjectLead(header), reportSubjects...) || smtpRefusal.MatchString(clip(text.prose(), maxReasonBytes))
}

// subjectLead leaves out the returned mail's subject, which follows a colon.
func subjectLead(header textproto.MIMEHeader) string {
	lead := subject(header)
	tag := subjectTag.FindString(lead)
	lead, _, _ = strings.Cut(lead[len(tag):], ":")
	return tag + lead
}

// readReport fills in what a server says about mail that it was to deliver.
func (m *Mail) readReport(parts []*part, text bodies, ours Marks) {
	header := parts[0].header
	prose := text.prose()
	explanation := ownWords(prose, ours)
	status, returned := readAttachments(parts)

	var diagnostic string
	if m.Kind, diagnostic = readStatus(status); m.Kind == "" {
		m.Kind = judgeProse(subjectLead(header), explanation, hasField(header, "X-Failed-Recipients"))
	}
	if m.Kind == Automatic {
		return
	}
	for _, copied := range []string{returned, prose, status} {
		for _, match := range returnedID.FindAllStringSubmatch(copied, maxListed) {
			m.Returned = append(m.Returned, messageIDs(match[1])...)
		}
		for _, match := range returnedReplyTo.FindAllStringSubmatch(copied, maxListed) {
			m.ReturnedReplyTo = append(m.ReturnedReplyTo, addresses(clip(match[1], maxShapedBytes))...)
		}
	}
	m.Returned, m.ReturnedReplyTo = distinct(append(m.Returned, m.Answers...)), distinct(m.ReturnedReplyTo)
	if m.Kind == Bounce {
		m.Cause, m.Reason = judgeBounce(diagnostic, explanation)
	}
}

// judgeBounce prefers the status fields to the prose, which may list every cause that there is.
func judgeBounce(diagnostic, explanation string) (cause mailfault.Cause, reason string) {
	if cause, reason = mailfault.Judge(0, diagnostic), diagnostic; cause == mailfault.Unknown {
		cause, reason = mailfault.Judge(0, explanation), cmp.Or(fromRefusal(explanation), diagnostic)
	}
	return cause, clip(oneLine(reason), maxShownReason)
}

// fromRefusal skips a report's opening words, if it quotes a server's refusal after them.
func fromRefusal(explanation string) string {
	if at := smtpRefusal.FindStringIndex(explanation); at != nil {
		return explanation[at[0]:]
	}
	return explanation
}

// ownWords cuts off the returned mail, where players may have written anything.
func ownWords(prose string, ours Marks) string {
	prose = clip(prose, maxReasonBytes)
	if at := returnedCopy.FindStringIndex(prose); at != nil {
		prose = prose[:at[0]]
	}
	if ours.Start != "" {
		prose, _, _ = strings.Cut(prose, "\n"+ours.Start)
	}
	return prose
}

// readAttachments returns the status fields, and the headers of the returned mail.
func readAttachments(parts []*part) (status, returned string) {
	var statuses, copies strings.Builder
	statusLeft, returnedLeft := budget(maxReportBytes), budget(maxReportBytes)
	for _, p := range parts[1:] {
		switch {
		case p.enclosed:
			copies.WriteString("Message-ID: <" + ownID(p.header) + ">\nReply-To: <" + strings.Join(addressesIn(p.header, "Reply-To"), ">, <") + ">\n")
		case p.isStatus():
			statuses.WriteString(statusLeft.text(p) + "\n\n")
		case p.isMessage(), strings.HasSuffix(p.mediaType, "-headers"), p.mediaType == "text/plain":
			copies.WriteString(returnedLeft.text(p) + "\n")
		}
	}
	return statuses.String(), copies.String()
}

// readStatus reads the fields of RFC 3464. The gravest outcome counts, and the
// kind is "" if they name none.
func readStatus(status string) (gravest Kind, diagnostic string) {
	gravity := []Kind{"", Automatic, Delayed, Bounce}
	for _, block := range strings.SplitN(strings.ReplaceAll(status, "\r", ""), "\n\n", maxListed) {
		fields := parseHeader([]byte(strings.TrimSpace(block) + "\n\n"))
		var kind Kind
		switch keyword(fields, "Action") {
		case "failed", "failure", "expired":
			kind = Bounce
		case "delayed":
			kind = Delayed
		case "delivered", "relayed", "expanded", "deliverable":
			kind = Automatic
		}
		if slices.Index(gravity, kind) > slices.Index(gravity, gravest) {
			gravest, diagnostic = kind, fields.Get("Status")+" "+fields.Get("Diagnostic-Code")
		}
	}
	return gravest, diagnostic
}
