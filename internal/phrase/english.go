package phrase

// The English that every game shares. Each list is read as a reply is, so
// "I will" stands for "I'll" and "ill" as well.

// spelledOut undoes contractions, chat spelling and the commonest slips in small words.
var spelledOut = map[string]string{
	"im": "i am", "ill": "i will", "il": "i will", "id": "i would", "ive": "i have", "imma": "i will", "ima": "i will", "lets": "let us", "lemme": "let me",
	"gimme": "give me", "gimmie": "give me", "gonna": "going to", "wanna": "want to", "gotta": "have to", "thats": "that is", "its": "it is",
	"whats": "what is", "wats": "what is", "hes": "he is", "shes": "she is", "theres": "there is", "youre": "you are", "whos": "who is",
	"dont": "do not", "doesnt": "does not", "didnt": "did not", "wont": "will not", "cant": "can not", "cannot": "can not", "isnt": "is not",
	"aint": "am not", "shant": "shall not", "wouldnt": "would not", "couldnt": "could not", "shouldnt": "should not", "havent": "have not",
	"dunno": "do not know", "idk": "do not know", "nvm": "never mind", "nevermind": "never mind", "jk": "just kidding",
	"pls": "please", "plz": "please", "plse": "please", "pleas": "please", "plese": "please", "pleese": "please", "pleaes": "please", "pelase": "please",
	"thx": "thanks", "thnx": "thanks", "thanx": "thanks", "thks": "thanks", "ty": "thanks", "tks": "thanks", "thnaks": "thanks", "thankyou": "thanks",
	"u": "you", "ur": "your", "ya": "you", "teh": "the", "hte": "the", "da": "the", "tha": "the", "dat": "that", "adn": "and", "n": "and", "em": "them",
	"wat": "what", "wut": "what", "cuz": "because", "cos": "because", "coz": "because", "cause": "because", "bc": "because", "tho": "though",
	"okay": "ok", "k": "ok", "kk": "ok", "okey": "ok", "oki": "ok", "y": "yes", "yeah": "yes", "yep": "yes", "yup": "yes", "yea": "yes", "yeh": "yes",
	"ye": "yes", "aye": "yes", "yess": "yes", "yas": "yes", "nah": "no ,", "nope": "no ,", "naw": "no ,", "noo": "no", "thru": "through", "opt": "option",
	"num": "number", "nr": "number", "tmrw": "tomorrow", "rn": "now", "sry": "sorry", "soz": "sorry", "prob": "probably", "w": "with",
	"b4": "before", "bcos": "because", "becuz": "because", "bcuz": "because", "l8r": "later", "2moro": "tomorrow", "nxt": "next",
}

var (
	cardinals = map[string]string{
		"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
		"eleven": "11", "twelve": "12", "thirteen": "13", "fourteen": "14", "fifteen": "15", "sixteen": "16", "seventeen": "17", "eighteen": "18",
		"nineteen": "19", "twenty": "20",
	}
	ordinals = map[string]string{
		"first": "1", "former": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "sixth": "6", "seventh": "7", "eighth": "8", "ninth": "9", "tenth": "10",
		"eleventh": "11", "twelfth": "12", "forth": "4", "nineth": "9", "eigth": "8",
	}
	// soundAlikes are what dictation writes for a number.
	soundAlikes = map[string]string{"won": "1", "to": "2", "too": "2", "tree": "3", "free": "3", "for": "4", "fore": "4", "sex": "6", "sicks": "6", "ate": "8", "tin": "10"}
)

// Words that can come with any move, and change nothing about it.
var (
	determiners = list("the, a, an, my, your, this, that, some, his, her, their, our, those, these")
	glue        = list("the, a, an, my, our, this, that, some, those, these, to, at, in, on, onto, into, from, of, off, for, with, up, over, out, " +
		"it, me, us, myself, here, there, now, just, only, also, too, as well, and, then, so, well, right, ok, yes, oh, ah, um, uh, er, erm, hm, hmm, ooh, " +
		"1 time, 1 more, 1 more time, up to, i, we, do, go, going, get, first, firstly, second, secondly, next, finally, lastly, last of all, once, again, once more, another, more, " +
		"turn, this turn, this time, this round, for now, time, move, action, anyway, anyhow, still, simply, definitely, obviously, obvs, obv, really, " +
		"certainly, clearly, naturally, of course, for sure, quickly, right away, after all, instead, actually, though, i guess, i think, i suppose, " +
		"i reckon, reckon, i believe, guess, think, methinks, your, you, him, her, his, them, their, alright, all right, righto, fine, sure, like always, as usual, def, defo, player, gladly, happily, bravely, reluctantly, sadly, aight, alrighty, okie, yay, woohoo, hooray, wow, omg, welp, meh, eh, ugh, " +
		"gosh, golly, goodness, jolly well, very well, straight, directly, immediately, promptly, officially, literally, basically, honestly, totally, " +
		"lowkey, kinda, possibly please, hereby, therefore, thus, accordingly, carefully, quietly, boldly, cheekily, gently, safely, nicely, finally, " +
		"quick, cheeky, little, wee, normal, regular, plain, simple, usual, ol, good old, single, again please, on my behalf, for my turn, for my go, my go, " +
		"this go, my character, my piece, my token, my pawn, start, begin, proceed, proceed with, proceed to, once there, from there, from here, " +
		"when i get there, once i get there, when i arrive, while i am there, while i am here, for a change, as planned, around, round this time, this once, perform, execute, carry out, make a, make the, try my luck at, if that suits, for starters, to start with, to begin with, as my move, for my move, of mine, i say, today, keep on, keep going, brand, ones, itself, lucky number, i mean, siri, google, alexa, oo, asap, real quick, right now, for once, this time round, this time around, then please, shall we, is not it, has not it, do not you, from my side, on my end, for my part, " +
		"last action, final action, remaining action, other action, 1 action, use action, spend action, use last action, spend last action, use 1 action, spend 1 action, use turn, spend turn")
	courtesy = list("please, kindly, thanks, thank you, very much, so much, a lot, many thanks, thanks a lot, thank you kindly, in advance, ta, cheers, sorry, " +
		"hi, hello, hey, hiya, howdy, yo, dear, dearie, good morning, good afternoon, good evening, good day, morning, evening, greetings, hi all, hi everyone, " +
		"morning all, morning everyone, afternoon all, evening all, evening everyone, hey all, hey everyone, regards, kind regards, best regards, " +
		"best wishes, lots of love, much love, love from, hugs, " +
		"hello all, hello everyone, turnpost, sir, madam, darling, pet, mate, bro, bruh, dude, man, fam, guys, folks, baby, lol, lmao, haha, hahaha, hehe, " +
		"ha, xd, x, xx, xo, ig, tbh, ngl, fr, yolo, ez, gg, ftw, innit, for me, excuse me, if possible, if i may, do not mind if i do, if you please, if you would, " +
		"if you will, if you could, if that is ok, if it is ok, if that is all right, if that is alright, if it is possible, if you do not mind, " +
		"if nobody minds, if no one minds, if you would be so kind, why not, fingers crossed, wish me luck, here goes, here goes nothing, can not wait, " +
		"no worries, no problem, no question, no doubt, no brainer, no contest, no choice, no hard feelings, no offence, no offense, sorry not sorry, no regrets, all good, what fun, if that is ok with everyone, if that is all right with everyone, if that is ok with you, what is the worst that can happen, what is the worst that could happen, what could go wrong, who is next, can not hurt, like there is no tomorrow, bestie, buddy, pal, sweetie, honey, hun, chief, old chap, yall, all the best, have fun, lmfao, rofl, smh, ffs, for heaven sake, for goodness sake, btw, imo, kthx, ciao, obrigado, amigo, no mercy, no risk no reward, no guts no glory, nothing ventured, nothing gained, nothing personal, no question about it, no rush, no kidding, not gonna lie, see you later, " +
		"talk later, take care, take your time, take it easy, stay safe, be well, good luck, drat, i am afraid, por favor, bitte, merci, danke, gracias")
	// wishes say that what comes with them is the writer's own choice.
	wishes = list("i will, i shall, we will, we shall, will, let us, let me, i want, want, i would like, i should like, i should love, i should be, would like, i like to, i would love, i would prefer, " +
		"i prefer, i would rather, i wish to, i need to, i have to, i must, i had better, i would better, i am going to, we are going to, i am going for, " +
		"i am going with, i choose, choose, i pick, pick, select, i opt, opt for, i vote, i decide, i have decided, i have chosen, decided to, i fancy, " +
		"i intend to, i will have, will have, i will take, i will try, try to, have a, have another, have a go at, may i have, i wish, happy to, glad to, ready to, i plan on, i elect to, i am choosing, i go for, i go with, i vote for, i request, i ask to, i am after, i will be having, i am having, i will do, i will risk, risk it, i will chance, give to me, feel like, i feel like, put me down as, could i possibly have, can i please have, can i have, could i have, " +
		"can i get, i would like to have, want to have, go with, go for, going with, give me, give us, put me down for, make it, make that, it is, " +
		"it has to be, it must be, has to be, have to be, it will be, it will have to be, my choice, my choice is, my move, my move is, my pick is, my answer, " +
		"my answer is, my decision is, my turn, choice, option, answer, press, click, tap, time to, time for, time i went, time i did, go ahead, go on, might as well, may as well, " +
		"could you, can you, would you, will you, may i, can i, could i, is fine, is good, is my choice, is my move, sounds good, sounds great, sounds fun, sounds nice, looks good, seems best, is best, will do, " +
		"works for me, suits me, for me, please, here i come, here we come, help myself to, take me, do it, it shall be, " +
		"it can, it had better be, had better be, could i trouble you for, may i trouble you for, sign me up as, could it, can it, for the win, sounds cool, i would sooner, i had rather, let me have, hand me, pass me, i could do with, i will settle for, i will plump for, i will stick with, better, i better, best to, " +
		"my pick would be, my choice would be, my vote is, it is got to be, it has got to be, is my pick, is my vote, is my best bet, is the best bet, is the way to go, is the move, is for me, " +
		"sounds like a plan, sounds nice, sounds lovely, sounds perfect, seems good, seems sensible, seems right, seems fine, looks best, looks promising, is calling, is calling my name, will do nicely, will be fine, would be fine, would be lovely, would be great")
)

// Words that show a clause to be something other than an instruction.
var (
	negations  = list("not, no, never, neither, nor, without, except, avoid, refuse, keep, hold on to, than, rather than, instead of, apart from, aside from, other than, forget, hate, leave, pass on, skip, stay away")
	conditions = list("if, unless, provided, providing, assuming, suppose i, supposing, as long as, so long as, depending, depends, in case, whether, otherwise, " +
		"until, till, when, whenever, once i, once you, once he, once she, once they, once it, as soon as, on condition, after")
	questionWords = list("what, which, why, how, where, who, whose, is, are, does, do i, do you, do we, did, should, shall i, shall we, would it, would i, " +
		"will it, will i, am i, was, has, have i, can i, can you, can we, could i, anyone, anybody, any")
	wonderings = list("i wonder, wondering, question, do not know, not sure, not really sure, unsure, can not decide, tell me, explain, meaning")
	// The past, the future and other people make a story. Any unknown word in -ed does too.
	storyWords = list("was, were, had, did, been, went, took, drew, dug, stole, stolen, fought, paid, got, gone, taken, drawn, found, lost, won, saw, said, " +
		"says, told, thought, meant, should have, would have, could have, yesterday, ago, earlier, last time, last turn, last week, last night, last game, " +
		"last round, he, she, they, someone, somebody, everyone, nobody, people, bet, always, usually, often, sometimes, keeps, wants, you should, you can, " +
		"you could, you will, you need, you must, your turn")
	laterWords = list("later, tomorrow, tonight, soon, afterwards today, next turn, next time, next round, next go, next week, weekend, eventually, someday, " +
		"in a bit, in a minute, in a while, in the morning, this evening, this afternoon, monday, tuesday, wednesday, thursday, friday, saturday, sunday, yet")
	// neverMoves rule a move out, though each of their words could come with one.
	neverMoves = list("thanks for, thank you for, cheers for, sorry for, your turn to, it is a, going to be, i think you, i guess you, good luck, have fun, i wish i, i wish you, i wish we, can not wait to, can not wait for")
	// slipsOfTheHand disown what was just written.
	slipsOfTheHand = list("meant, wrong, mistake, accident, accidentally, too soon, other game, another game, not for you, was not me, did not mean")
	// frames put all the rest of their sentence in another time, or another's mouth.
	frames  = list("yesterday, last time, last turn, last round, last game, earlier, usually, normally, always, sometimes, in theory, for example, ideally")
	reports = list("said, says, say, told me, suggests, suggested, wrote, reads, thinks, reckons")
	modals  = list("will, should, can, could, must, might, would, going to, wants to, has to, needs to")
	// requests open a question that asks for something to be done, and offers one that may.
	requests     = list("may i, can you, could you, would you, will you, can i have, can i get, could i have, can i please, could i please, could i, can we please, could it, can it")
	offers       = list("how about, what about, can i, can we, shall i, shall we")
	askingAdvice = list("should i, should we, better, best, advice, advise, recommend, suggest, what do i do, what now, what next, what would you, what can i do")
	// remarkWords make a statement or an opinion of a clause.
	remarkWords = list("is, are, am, has, have, can, would, looks, seems, sounds, what, how, such, nice, good, great, bad, lovely, love, like, luck, lucky, " +
		"welcome, close, need, hope, hoping, wish, know, useless, risky, dangerous")
	// emphasis can stand anywhere in an idiom.
	emphasis = list("really, totally, kinda, lowkey, honestly, haha, hahaha, lol")
	copulas  = list("is, are, am, be, has, would, looks, seems, sounds")
	// chores open what someone has to do in real life, and realLife are words that no game is likely to have.
	chores   = list("have to, has to, need to, got to, must, ought to, about to, planning to, supposed to, off to")
	realLife = list("irl, every, bus, taxi, train, work, school, office, dinner, lunch, breakfast, tea, bed, garden, birthday, christmas, holiday, vacation, appointment, doctor, wife, husband, kids, grandkids, dog, cat, car, house, town, minute, hour, day, week, month, year")
	fetching = list("get, fetch, grab, pick up, collect")
	habits   = list("i like to, i love to, we")
	// qualifiers pick out another thing than the one that is named: "the first slot of the bottom row".
	qualifiers   = list("other, opposite, beside, besides, behind, below, above, under, beyond, past, near, between, bottom, lower, upper, middle, last, left, rightmost, end, furthest, nearest, half, wrong, but, minus")
	vagueAdverbs = list("nearly, hardly, barely, scarcely, rarely, shortly, lately, recently, previously, generally, typically, mostly, likely, unlikely, potentially, presumably, apparently, supposedly, wrongly, mistakenly, stupidly, foolishly, occasionally, frequently, constantly, regularly, theoretically")
	hedges       = list("maybe, perhaps, probably, possibly, might, could, should, thinking, tempted, leaning, considering, either, hypothetically, in theory")
)

// Words that take back what came before.
var (
	// corrections lead to another choice, or to none.
	corrections = list("no wait, wait no, wait, i mean, i meant, or rather, or no, actually no, no actually, no sorry, sorry no, scratch that, scrap that, " +
		"strike that, leave out, cancel that, cancel, forget that, forget it, ignore, disregard, never mind, on second thought, second thoughts, changed my mind, " +
		"change my mind, change that, change of plan, correction, oops, whoops, my mistake, my bad, typo, hang on, hold on, hold that, hold off, take that back, " +
		"take it back, just kidding, only kidding, kidding, joking, just a joke, only joking, sike, psych, belay that, delete that, wrong game, wrong mail, " +
		"wrong email, wrong person, wrong thread, by mistake, by accident, not really, maybe not, better not")
	// swaps are the corrections that the new choice can follow with no comma. After any other, "ignore the 7" is no choice of it.
	swaps = list("no wait, wait no, i mean, i meant, or rather, no actually, no sorry, correction, oops, whoops, on second thought, " +
		"second thoughts, change that, change of plan, my mistake, my bad, scratch that")
	// rethinks make a correction of the move that they come with.
	rethinks = list("actually, instead, rather, i mean, make that, make it")
	// delays put the whole decision off.
	delays = list("not yet, leave it for now, let me think, need to think, have to think, must think, will think, have a think, think about it, still thinking, still deciding, " +
		"undecided, not decided, not sure, not really sure, do not know, sleep on it, get back to you, let you know, play later, decide later, reply later, answer later, " +
		"move later, look later, this later, it later, play tonight, play tomorrow, decide tomorrow, do not do anything, do nothing, take my time, for a second, for a sec, for a minute, for a moment, give me a minute, " +
		"give me a moment, give me a sec, not my move, not my final, not final, just a thought, thinking aloud, thinking out loud, just asking, just testing")
	// refusalWords are all that a clause needs, beside a negation, to take a move back: "don't play that".
	refusalWords = list("not, no, never, play, send, count, want, mean, did, will, can, anything, yet, a good idea, way")
)

// Words for saying yes and no, and for picking from a list.
var (
	firmYes = list("yes, correct, confirm, confirmed, i confirm, that is right, that is correct, that is it, that is the 1, that is what i meant, that is what i want, that is what i mean, you got it, quite right, spot on, exactly, " +
		"affirmative, absolutely, indeed, i do, i did, i am sure, si, oui, ja")
	softYes = list("ok, sure, fine, alright, all right, right, righto, go ahead, go on, go for it, do it, do that, please do, proceed, continue, carry on, " +
		"sure thing, go, yes go, ok go, sounds good, very well, of course, certainly, definitely, why not, let us go, let us do it, that 1, perfect, good, great, cool, agreed, roger, will do, " +
		"if i must, i suppose so, i guess so, okey dokey, okie dokie, bet, that is fine, that works")
	interjections = list("oh, ok, um, uh, er, erm, ah, ooh, hm, hmm, well, actually")
	aroundYes     = list("then, now, it, that, i guess, i suppose, i think, i will, let us, just")
	plainNo       = list("no, no thanks, no thank you")
	listWords     = list("option, number, choice, no, item, answer, move, letter, plan, list, menu, button, link, line")
	listFiller    = list("one, take, play, use, have, try, is, be, like, turn, whole, listed, above, below")
	lastWords     = list("last, final, bottom, latter")
	advised       = list("the usual, usual, advised, recommended, suggested, suggestion, recommendation, your advice, default, whatever you suggest, " +
		"whatever you think, whatever you think best, whatever you think is best, what you think best, whichever is best, whatever you recommend, whatever is best, what you suggest, you suggest, you recommend, you advise, you think best, you think is best, what you recommend, as you suggest")
	// handovers may ask for the advised turn, or be meant for another player.
	handovers   = list("you choose, you decide, you pick, up to you, it is up to you, you know best")
	repeatWords = list("again, another, more, second time, twice")
	aboutWords  = list("what, explain, tell me, meaning, mean, how does, how do, remind me, describe")
)

// Words that frame a mail.
var (
	greetings = list("hi, hello, hey, hiya, dear, sorry, thanks, thank you, cheers, morning, evening, love, regards, bye")
	closings  = list("regards, kind regards, best regards, warm regards, best, best wishes, all the best, sincerely, yours, yours truly, yours sincerely, " +
		"yours faithfully, cheers, thanks, many thanks, thank you, ta, love, love from, lots of love, much love, with love, hugs, bye, warmly, take care, br, rgds, " +
		"xx, x, viele grusse, cordialement, saludos, sent from")
	// family are the names that people sign with, whatever the table calls them.
	family      = list("grandma, granny, gran, nan, nana, nanna, grandpa, grandad, granddad, gramps, mum, mom, mummy, dad, daddy, auntie, aunty, uncle")
	people      = list("yourself, yourselves, himself, herself, sister, brother, son, daughter, grandson, granddaughter, grandchildren, children, mother, father, neighbour, neighbor, friend, niece, nephew, cousin, boss, family, girls, boys")
	bannerWords = list("external, externally, phishing, sender, attachments, outside your organization, outside your organisation, outside of the organization, " +
		"outside the organization, outside the organisation, confidential, intended recipient, this email, this e mail, this message, suspicious, caution, " +
		"mailing list, newsletter, virus")
)

// ordinaryWords are a letter away from a word of some game, and are slips only beside more of the same move.
var ordinaryWords = list("big, dog, pig, fig, cake, talk, tape, lake, wake, sake, fake, drag, raw, straw, drawer, steak, cash, crash, wash, rope, light, " +
	"sight, fright, wind, wife, mild, child, bend, water, squad, banker, smoker, blowing, boiling, summer, common, shop, step, past, boss, pay, free, fly, real, meal, job, home")
