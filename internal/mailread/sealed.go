package mailread

import (
	"bytes"
	"slices"
	"strings"
)

// Seal is a wrapping that keeps a mail's text from being read.
type Seal string

// The seals.
const (
	Unsealed  Seal = ""
	Encrypted Seal = "encrypted"
	// Winmail is Outlook's "Rich Text" format, in which the text is in winmail.dat.
	Winmail Seal = "winmail"
)

func sealOf(parts []*part, text bodies, typed string) Seal {
	has := func(mediaTypes ...string) bool {
		return slices.ContainsFunc(parts, func(p *part) bool { return !p.enclosed && containsAny(p.mediaType, mediaTypes...) })
	}
	switch {
	case has("pkcs7-mime", "multipart/encrypted", "pgp-encrypted", "rpmsg"), strings.HasPrefix(text.opening(), "-----BEGIN PGP MESSAGE-----"):
		return Encrypted
	case typed == "" && has("ms-tnef"):
		return Winmail
	}
	return Unsealed
}

// openSigned puts the parts that opaque S/MIME has signed in place of its own.
// The signature is not checked: it is the token that proves a reply.
func openSigned(parts []*part) ([]*part, error) {
	at := slices.IndexFunc(parts, func(p *part) bool { return !p.enclosed && strings.HasSuffix(p.mediaType, "pkcs7-mime") })
	if at < 0 {
		return parts, nil
	}
	room := budget(maxBytes)
	content := signedContent(room.content(parts[at]))
	if content == nil {
		return parts, nil
	}
	// An entity may have no header at all, and a message must.
	inner, err := outline(append([]byte("MIME-Version: 1.0\r\n"), content...))
	parts[at].mediaType = "multipart/signed"
	return slices.Insert(parts, at+1, inner...), err
}

// The object identifiers of RFC 5652, as they are encoded.
var (
	idData       = []byte("\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01")
	idSignedData = []byte("\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02")
)

// signedContent joins the octet strings that follow id-data in signed data, or
// gives nil. It steps through the BER in one pass: smallstep/pkcs7 recurses and
// copies with no bound on depth, and anyone can send us mail.
func signedContent(ber []byte) (content []byte) {
	const constructed, octetString, objectID = 0x20, 0x04, 0x06
	var signed, inData bool
	for len(ber) >= 2 {
		tag, length := ber[0], int(ber[1])
		ber = ber[2:]
		if size := length - 0x80; size >= 0 {
			if size > min(len(ber), 4) {
				break
			}
			length = 0
			for _, digit := range ber[:size] {
				length = length<<8 | int(digit)
			}
			ber = ber[size:]
		}
		if content != nil && tag != octetString {
			break
		}
		if tag&constructed != 0 {
			continue // its members follow
		}
		value := ber[:max(0, min(length, len(ber)))]
		ber = ber[len(value):]
		switch {
		case tag == objectID:
			signed, inData = signed || bytes.Equal(value, idSignedData), signed && bytes.Equal(value, idData)
		case tag == octetString && inData:
			content = append(content, value...)
		}
	}
	return content
}
