openapi: 3.0.3
info:
  title: Turnpost
  version: "1"
  description: >-
    Card games by mail. Seats count from 1, and the creator has seat 1. An unknown field in a request is
    refused. Later versions may add fields and values to answers. An error means that nothing was stored.
servers:
  - url: /api/v1
security:
  - token: []

paths:
  /openapi.yaml:
    get:
      operationId: getDescription
      summary: This file
      security: []
      responses:
        "200": {description: This file.}
  /me:
    get:
      operationId: getMe
      summary: Your account
      responses:
        "200": {$ref: "#/components/responses/Me"}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: saveMe
      summary: Change the fields that you send
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
      responses:
        "200": {$ref: "#/components/responses/Me"}
        default: {$ref: "#/components/responses/Error"}
  /me/away:
    post:
      operationId: goAwayFromAll
      summary: Go away from every game that you are playing, and from any that is dealt before you are back
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Dates"}}}
      responses:
        "200": {$ref: "#/components/responses/Outcomes"}
        default: {$ref: "#/components/responses/Error"}
  /me/back:
    post:
      operationId: comeBackToAll
      summary: End your days away, and take your seats back from caretakers, in every game
      responses:
        "200": {$ref: "#/components/responses/Outcomes"}
        default: {$ref: "#/components/responses/Error"}
  /friends:
    get:
      operationId: listFriends
      summary: Up to 100 people whom you have played or share a club with, and the tables that you have shared, newest first
      responses:
        "200":
          description: No address is shown.
          content:
            application/json:
              schema:
                type: object
                required: [friends, tables]
                properties:
                  friends:
                    type: array
                    items:
                      type: object
                      required: [id, name, guest]
                      properties:
                        id: {type: integer}
                        name: {type: string, description: Numbered if another friend has the same.}
                        guest: {type: boolean, description: A guest gets no mail.}
                        club: {type: string, description: "For someone whom you have not played, a club that you share. They have no last game."}
                        last_game: {type: string}
                        last_played: {type: string, format: date-time}
                  tables: {type: array, description: Each is a list of friends' ids., items: {type: array, items: {type: integer}}}
        default: {$ref: "#/components/responses/Error"}
  /tables:
    get:
      operationId: listTables
      summary: The newest 20 tables that anyone can join. There are none unless sign-up is open
      responses:
        "200": {$ref: "#/components/responses/Games"}
        default: {$ref: "#/components/responses/Error"}
  /tables/{id}/join:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: sitAtListedTable
      summary: Take an open seat at a listed table
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games:
    get:
      operationId: listGames
      summary: Your games, newest first, 50 at a time
      parameters:
        - {name: cursor, in: query, description: The "next" of the page before., schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Games"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: createGame
      summary: Set up a table, and invite its people
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewGame"}}}
      responses:
        "201": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getGame
      summary: The game, as you may see it
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/join:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: join
      summary: Accept an invitation. It is safe to repeat
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/moves:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: move
      summary: Answer your prompt with a move or a whole turn. The same answer again changes nothing
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Move"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/undo:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: undo
      summary: Take back a move that revealed nothing
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Undo"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/hint:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getHint
      summary: What the bot would play, and why
      responses:
        "200": {$ref: "#/components/responses/Hint"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/orders:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getOrders
      summary: Your standing orders, and the values that each takes
      responses:
        "200": {$ref: "#/components/responses/Orders"}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: saveOrders
      summary: Replace your standing orders. One left out goes back to its default
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Orders"}}}
      responses:
        "200": {$ref: "#/components/responses/Orders"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/plan:
    parameters: [{$ref: "#/components/parameters/id"}]
    put:
      operationId: savePlan
      summary: Queue your next turn, or drop the plan with ""
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/away:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: goAway
      summary: Stop your clock on some days
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Dates"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/back:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: comeBack
      summary: End your days away, or take your seat back from a caretaker
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/pause:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: pause
      summary: Vote for a pause
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/resume:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: resume
      summary: End a pause, or the vote for one
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/nudge:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: nudge
      summary: Remind a player whom the game waits for
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/OtherSeat"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/more-time:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: giveTime
      summary: Give a player more time
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Gift"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/caretaker:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: voteCaretaker
      summary: Vote for a caretaker in a silent seat
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/OtherSeat"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/leave:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: leave
      summary: Decline an invitation, or give your seat to a bot for good
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/invite:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: invite
      summary: In the waiting room, invite an address to an open seat
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/resend:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: resend
      summary: In the waiting room, send an invitation again, once
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/withdraw:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: withdraw
      summary: In the waiting room, withdraw an invitation or remove a player
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/seat-bot:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: seatBot
      summary: In the waiting room, give a bot a seat that nobody has taken
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/BotPlace"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/add-seat:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: addSeat
      summary: In the waiting room, add an open seat
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SeatCount"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/change-join-link:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: changeJoinLink
      summary: In the waiting room, end the join link and make a new one
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/start:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: start
      summary: In the waiting room, deal to those who have accepted
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: cancel
      summary: In the waiting room, call the game off
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/offer:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: offer
      summary: Offer a seat that was left to someone new. With no email, the seat gets an invitation_url
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/relink:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: relink
      summary: Give a guest's seat a new invitation_url
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/rematch:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: rematch
      summary: Set up the same table again, or join the rematch that there is. The answer is that next game
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/chat:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getChat
      summary: Up to 200 lines of chat and the table's notices
      parameters:
        - {name: last, in: query, description: The number of the last line wanted., schema: {type: integer}}
      responses:
        "200": {$ref: "#/components/responses/Chat"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: say
      summary: Add a line to the chat
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Saying"}}}
      responses:
        "200": {$ref: "#/components/responses/Chat"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/history:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getHistory
      summary: Every move so far, as you may know it
      responses:
        "200": {$ref: "#/components/responses/History"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/review:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getReview
      summary: How a game was won and lost. 409 until it is over
      responses:
        "200":
          description: The review. Chances, and changes in them, are parts of 1. A noise is two standard errors.
          content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}
        "202":
          description: It is being worked out. Ask again.
          content: {application/json: {schema: {$ref: "#/components/schemas/ReviewProgress"}}}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/share:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getSharing
      summary: The link that shows a finished game to anyone, if it has one
      responses:
        "200": {$ref: "#/components/responses/Sharing"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: share
      summary: Make that link, unless there is one. The table is told
      responses:
        "200": {$ref: "#/components/responses/Sharing"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/unshare:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: unshare
      summary: Withdraw that link for good, whoever made it
      responses:
        "200": {$ref: "#/components/responses/Sharing"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/fork:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: fork
      summary: Play on from a step of a finished game, against bots and with a new seed. The answer is the new game
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Fork"}}}
      responses:
        "201": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /games/{id}/export:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: export
      summary: A finished game as one file
      responses:
        "200": {$ref: "#/components/responses/Export"}
        default: {$ref: "#/components/responses/Error"}
  /decks:
    get:
      operationId: listDecks
      summary: The decks that you keep, the last changed first. A deleted one is listed for a week
      responses:
        "200": {$ref: "#/components/responses/Decks"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: keepDeck
      summary: Keep a deck. One with mistakes is kept as a draft
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewDeck"}}}
      responses:
        "201": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /decks/{deck}:
    parameters: [{$ref: "#/components/parameters/deck"}]
    get:
      operationId: getDeck
      summary: One of your decks. Its file is what a new game takes as its deck
      responses:
        "200": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /decks/{deck}/rename:
    parameters: [{$ref: "#/components/parameters/deck"}]
    post:
      operationId: renameDeck
      summary: Give the deck another name
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/DeckName"}}}
      responses:
        "200": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /decks/{deck}/share:
    parameters: [{$ref: "#/components/parameters/deck"}]
    post:
      operationId: shareDeck
      summary: Make a link by which anyone can see and copy the deck. It is safe to repeat
      responses:
        "200": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /decks/{deck}/unshare:
    parameters: [{$ref: "#/components/parameters/deck"}]
    post:
      operationId: unshareDeck
      summary: Turn that link off for good
      responses:
        "200": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /decks/{deck}/delete:
    parameters: [{$ref: "#/components/parameters/deck"}]
    post:
      operationId: deleteDeck
      summary: Delete the deck, and end its link. It can be brought back for a week
      responses:
        "200": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /decks/{deck}/bring-back:
    parameters: [{$ref: "#/components/parameters/deck"}]
    post:
      operationId: bringDeckBack
      summary: Bring a deleted deck back
      responses:
        "200": {$ref: "#/components/responses/Deck"}
        default: {$ref: "#/components/responses/Error"}
  /clubs:
    get:
      operationId: listClubs
      summary: The clubs that you belong or are invited to
      responses:
        "200": {$ref: "#/components/responses/Clubs"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: foundClub
      summary: Start a club as its organiser, and invite its people
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewClub"}}}
      responses:
        "201": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}:
    parameters: [{$ref: "#/components/parameters/club"}]
    get:
      operationId: getClub
      summary: The club. Until you accept, you get only its id and name, and your own state
      parameters:
        - {name: from, in: query, description: How many of the newest results to pass over., schema: {type: integer}}
      responses:
        "200": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/join:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: joinClub
      summary: Accept an invitation. It is safe to repeat
      responses:
        "200": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/leave:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: leaveClub
      summary: Decline, or leave the club. Your games go on
      responses:
        "204": {description: You have left.}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/invite:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: inviteToClub
      summary: As an organiser, invite more people
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Addresses"}}}
      responses:
        "200": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/remove:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: removeMember
      summary: As an organiser, remove a member or withdraw an invitation
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AboutMember"}}}
      responses:
        "200": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/appoint:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: appoint
      summary: As an organiser, make a member one, or a plain member again
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Appointment"}}}
      responses:
        "200": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/rename:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: renameClub
      summary: As an organiser, rename the club
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ClubName"}}}
      responses:
        "200": {$ref: "#/components/responses/Club"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/house:
    parameters: [{$ref: "#/components/parameters/club"}]
    get:
      operationId: getHouseRules
      summary: How the club plays each game
      responses:
        "200": {$ref: "#/components/responses/House"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: setHouseRules
      summary: As an organiser, change the house rules that you send, for one game
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Terms"}}}
      responses:
        "200": {$ref: "#/components/responses/House"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/games:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: startClubGame
      summary: Deal a game with other members, by the house rules
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewClubGame"}}}
      responses:
        "201": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/tables/{table}:
    parameters: [{$ref: "#/components/parameters/club"}, {name: table, in: path, required: true, schema: {type: string}, description: A game's id.}]
    get:
      operationId: watchClubTable
      summary: One of the club's games, as a spectator sees it
      responses:
        "200": {$ref: "#/components/responses/Game"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons:
    parameters: [{$ref: "#/components/parameters/club"}]
    post:
      operationId: startSeason
      summary: As an organiser, start a season and deal its first round
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewSeason"}}}
      responses:
        "201": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    get:
      operationId: getSeason
      summary: A season's standings and tables
      responses:
        "200": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}/standings.csv:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    get:
      operationId: getStandings
      summary: The standings for a spreadsheet
      responses:
        "200": {description: The file., content: {text/csv: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}/enter:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    post:
      operationId: enterSeason
      summary: Play from the next round on. An organiser may name another member
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AboutMember"}}}
      responses:
        "200": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}/sit-out:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    post:
      operationId: sitOut
      summary: Withdraw from the rounds to come. An organiser may name another member
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AboutMember"}}}
      responses:
        "200": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}/replace:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    post:
      operationId: replacePlayer
      summary: As an organiser, give a player's seats to a member who has not entered
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Replacement"}}}
      responses:
        "200": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}/end-table:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    post:
      operationId: endTable
      summary: As an organiser, call off one game
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AboutTable"}}}
      responses:
        "200": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}
  /clubs/{club}/seasons/{season}/end:
    parameters: [{$ref: "#/components/parameters/club"}, {$ref: "#/components/parameters/season"}]
    post:
      operationId: endSeason
      summary: As an organiser, call off the games in play and make the standings final
      responses:
        "200": {$ref: "#/components/responses/Season"}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: 'From Settings, or from "turnpost token EMAIL".'}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    club: {name: club, in: path, required: true, schema: {type: string}}
    deck: {name: deck, in: path, required: true, schema: {type: string}}
    season: {name: season, in: path, required: true, description: From 1., schema: {type: integer}}
  responses:
    Outcomes:
      description: Each game that is under way.
      content:
        application/json:
          schema:
            type: object
            required: [games]
            properties:
              games:
                type: array
                items:
                  type: object
                  required: [id]
                  properties:
                    id: {type: string}
                    refused: {type: string, description: Why nothing changed in this game.}
    Me:
      description: The account.
      content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
    Games:
      description: One page.
      content: {application/json: {schema: {$ref: "#/components/schemas/Games"}}}
    Game:
      description: The game as it now stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Game"}}}
    Sharing:
      description: The link as it now stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Sharing"}}}
    Hint:
      description: A legal move.
      content: {application/json: {schema: {$ref: "#/components/schemas/Hint"}}}
    Orders:
      description: The orders in force.
      content: {application/json: {schema: {$ref: "#/components/schemas/Orders"}}}
    Chat:
      description: The lines, oldest first.
      content: {application/json: {schema: {$ref: "#/components/schemas/Chat"}}}
    History:
      description: The story.
      content: {application/json: {schema: {$ref: "#/components/schemas/History"}}}
    Export:
      description: The file.
      content: {application/json: {schema: {$ref: "#/components/schemas/Export"}}}
    Decks:
      description: Your decks.
      content: {application/json: {schema: {$ref: "#/components/schemas/Decks"}}}
    Deck:
      description: The deck as it now stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Deck"}}}
    Clubs:
      description: Your clubs.
      content: {application/json: {schema: {$ref: "#/components/schemas/Clubs"}}}
    Club:
      description: The club as it now stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}
    House:
      description: The house rules.
      content: {application/json: {schema: {$ref: "#/components/schemas/House"}}}
    Season:
      description: The season as it now stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Season"}}}
    Error:
      description: Why nothing was done.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

  schemas:
    Seat: {type: integer, description: From 1.}
    Seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
    Words: {type: array, items: {type: string}}
    Hour: {type: integer, minimum: 0, maximum: 23, description: In your own time zone.}
    Settings:
      type: object
      description: Values by key. In a request, a number or a boolean stands for its text.
      additionalProperties: {oneOf: [{type: string}, {type: number}, {type: boolean}]}
    Me:
      type: object
      properties:
        email: {type: string, description: It cannot be changed here.}
        name: {type: string, maxLength: 40}
        time_zone: {type: string, example: Europe/Oslo}
        mail: {type: string, enum: [turn, digest, none]}
        digest_hour: {$ref: "#/components/schemas/Hour"}
        quiet_from: {$ref: "#/components/schemas/Hour"}
        quiet_to: {$ref: "#/components/schemas/Hour"}
    NewGame:
      type: object
      required: [game, players]
      properties:
        game: {type: string, example: trashlords}
        players:
          type: array
          description: The others, in seat order. Each has exactly one of the fields.
          items:
            type: object
            properties:
              email: {type: string}
              friend: {type: integer, description: An id from /friends.}
              bot: {$ref: "#/components/schemas/Level"}
              open: {type: boolean, description: For whoever opens the game's join_url.}
        turn_limit: {type: string, default: 48h, description: '"none", or from 2s to 30d.'}
        weekends_off: {type: boolean}
        options: {$ref: "#/components/schemas/Settings"}
        deck: {type: string, description: A deck of your own as CSV. Up to 1 MB.}
        listed: {type: boolean, description: Lists it for anyone to join. It needs an open seat and open sign-up.}
    Games:
      type: object
      required: [games, next]
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Game"}}
        next: {type: string, description: Empty on the last page.}
    Game:
      type: object
      required: [id, game, status, seat, step, players, options, turn_limit, weekends_off, waiting_on, deadline, prompt, view, winners, seed_hash]
      properties:
        id: {type: string}
        game: {type: string}
        status: {type: string, enum: [waiting, playing, paused, finished, abandoned]}
        seat: {$ref: "#/components/schemas/Seat"}
        step: {type: integer, description: The moves so far. 0 is the deal.}
        players: {type: array, items: {$ref: "#/components/schemas/Player"}}
        options: {$ref: "#/components/schemas/Settings"}
        turn_limit: {type: string}
        weekends_off: {type: boolean}
        waiting_on: {$ref: "#/components/schemas/Seats"}
        deadline: {type: string, format: date-time, nullable: true}
        prompt: {$ref: "#/components/schemas/Prompt"}
        plan: {$ref: "#/components/schemas/Words"}
        view: {type: object, nullable: true, additionalProperties: true, description: The View type of the game's Go package. Null before the deal.}
        winners: {$ref: "#/components/schemas/Seats"}
        ending: {type: string}
        seed_hash: {type: string}
        forked_at: {type: integer, description: "In a fork, the last step that was copied."}
        seed: {type: string, description: Only once the game is over.}
        join_url: {type: string, description: Only while a seat is open.}
        warnings: {$ref: "#/components/schemas/Words"}
    Player:
      type: object
      required: [seat, name, bot, caretaker, joined, out]
      properties:
        seat: {$ref: "#/components/schemas/Seat"}
        name: {type: string}
        bot: {type: boolean}
        level: {$ref: "#/components/schemas/Level"}
        caretaker: {type: boolean}
        open: {type: boolean}
        joined: {type: boolean}
        out: {type: boolean}
        ticket: {$ref: "#/components/schemas/Ticket"}
        invited_as: {type: string, description: "The address by which you invited this player. It goes once they accept, and is not in lists of games."}
        invitation_url: {type: string, description: For the organiser to pass on to someone with no address.}
    Prompt:
      type: object
      nullable: true
      description: Null when you have nothing to decide. A move is legal exactly when it is listed.
      required: [id, question, moves, can_undo]
      properties:
        id: {type: string}
        question: {type: string}
        can_undo: {type: boolean}
        moves:
          type: array
          items:
            type: object
            required: [move, label]
            properties: {move: {type: string}, label: {type: string}, note: {type: string}}
    Move:
      type: object
      description: Has either move or purpose.
      required: [prompt]
      properties:
        prompt: {type: string, description: The prompt's id.}
        move: {type: string}
        purpose: {type: string, description: The letter of a whole turn.}
    Undo:
      type: object
      required: [prompt]
      properties: {prompt: {type: string, description: The id of the prompt that is open now.}}
    Sharing:
      type: object
      required: [url]
      properties:
        url: {type: string, nullable: true}
    ReviewProgress:
      type: object
      required: [progress, ahead]
      properties:
        progress: {type: number, description: From 0 to 1.}
        ahead: {type: integer, description: The games that come first.}
    Review:
      type: object
      required: [steps, players, turning_points, noise]
      properties:
        steps:
          type: array
          items:
            type: object
            properties:
              step: {type: integer}
              chances: {type: array, items: {type: number}, description: In seat order. At step 0 they are a fair share.}
        noise: {type: number}
        turning_points:
          type: array
          items:
            type: object
            properties: {step: {type: integer}, seat: {type: integer}, before: {type: number}, after: {type: number}}
        players:
          type: array
          items:
            type: object
            description: Luck, own and others add up to the seat's last chance less its first.
            properties:
              seat: {type: integer}
              luck: {type: number}
              own: {type: number}
              others: {type: number}
              own_noise: {type: number}
              others_noise: {type: number}
              mistakes:
                type: array
                items:
                  type: object
                  properties: {step: {type: integer}, move: {type: string}, better: {type: string}, cost: {type: number}, noise: {type: number}}
    Fork:
      type: object
      required: [step]
      properties:
        step: {type: integer, description: The last step to keep.}
        seat: {type: integer, description: The seat to take. Your own if left out.}
    Hint:
      type: object
      required: [move]
      properties:
        move: {type: string}
        why: {type: string, description: A few words that follow "because".}
        purposes:
          type: array
          description: Whole turns, if the game offers any. The first is the one advised.
          items:
            type: object
            required: [letter, title, does, risk]
            properties: {letter: {type: string}, title: {type: string}, does: {type: string}, risk: {type: string}}
    Orders:
      type: object
      required: [orders]
      properties:
        orders: {$ref: "#/components/schemas/Settings"}
        fields: {type: array, description: Passed over in a request., items: {$ref: "#/components/schemas/Field"}}
    Field:
      type: object
      description: An order takes one of its values or, if it has none, a whole number from min to max.
      required: [key, label, default]
      properties:
        key: {type: string}
        label: {type: string}
        help: {type: string}
        default: {type: string}
        values: {type: array, items: {type: object, properties: {value: {type: string}, label: {type: string}}}}
        min: {type: integer}
        max: {type: integer}
        other: {type: string, description: Set if free text is taken too.}
        group: {type: string}
        group_help: {type: string}
    Plan:
      type: object
      required: [plan]
      properties: {plan: {type: string, example: "skitch bakery, dig, end"}}
    Dates:
      type: object
      required: [first, last]
      properties: {first: {type: string, format: date}, last: {type: string, format: date}}
    OtherSeat:
      type: object
      required: [seat]
      properties: {seat: {$ref: "#/components/schemas/Seat"}}
    Ticket:
      type: integer
      description: >-
        Tells one holder of a seat from the next. A seat with no person has none, or 0. In a request,
        nothing is done if the seat has changed hands since.
    Place:
      type: object
      required: [seat]
      properties: {seat: {$ref: "#/components/schemas/Seat"}, ticket: {$ref: "#/components/schemas/Ticket"}}
    BotPlace:
      type: object
      required: [seat]
      properties: {seat: {$ref: "#/components/schemas/Seat"}, ticket: {$ref: "#/components/schemas/Ticket"}, level: {$ref: "#/components/schemas/Level"}}
    Level:
      type: string
      enum: [gentle, normal, expert]
      description: An expert takes a moment over each move of its own turn, so those moves come after the answer to yours.
    Invitation:
      type: object
      required: [seat]
      properties: {seat: {$ref: "#/components/schemas/Seat"}, ticket: {$ref: "#/components/schemas/Ticket"}, email: {type: string}}
    SeatCount:
      type: object
      required: [seats]
      properties: {seats: {type: integer, description: How many the table has now. It makes the call safe to repeat.}}
    Gift:
      type: object
      required: [seat]
      properties:
        seat: {$ref: "#/components/schemas/Seat"}
        deadline: {type: string, format: date-time, description: The deadline to extend. It makes the call safe to repeat.}
    Saying:
      type: object
      required: [text]
      properties: {text: {type: string, maxLength: 500}}
    Chat:
      type: object
      required: [lines]
      properties:
        lines:
          type: array
          items:
            type: object
            required: [number, at, kind, name, text]
            properties:
              number: {type: integer}
              at: {type: string, format: date-time}
              kind: {type: string, description: '"chat", or the kind of notice.'}
              name: {type: string}
              text: {type: string}
    History:
      type: object
      required: [deal, steps]
      properties:
        deal: {$ref: "#/components/schemas/Words"}
        steps:
          type: array
          items:
            type: object
            required: [step, seat, source, move, lines]
            properties:
              step: {type: integer}
              seat: {$ref: "#/components/schemas/Seat"}
              source: {type: string, enum: [web, link, mail, api, order, bot, timeout]}
              move: {type: string}
              lines: {$ref: "#/components/schemas/Words"}
    Export:
      type: object
      description: docs/formats.md has the rest.
      required: [format, version]
      additionalProperties: true
      properties: {format: {type: string, enum: [turnpost-game]}, version: {type: integer}}
    NewDeck:
      type: object
      required: [game]
      properties:
        game: {type: string, example: trashlords}
        name: {type: string, default: My deck, description: One that is taken gets a number.}
        file: {type: string, description: 'The cards as CSV, up to 1 MB. Without it, those of the default deck.'}
    DeckName:
      type: object
      required: [name]
      properties:
        name: {type: string}
    Decks:
      type: object
      required: [decks]
      properties:
        decks: {type: array, description: 'Without their files, mistakes and warnings.', items: {$ref: "#/components/schemas/Deck"}}
    Deck:
      type: object
      required: [id, game, name, cards, draft, changed_at]
      properties:
        id: {type: string}
        game: {type: string}
        name: {type: string}
        cards: {type: integer, description: 'Counting copies, or 0 for a draft.'}
        draft: {type: boolean, description: 'It has mistakes, and cannot be dealt.'}
        changed_at: {type: string, format: date-time}
        deleted_at: {type: string, format: date-time}
        url: {type: string, description: 'Its link, while it has one.'}
        file: {type: string, description: Every row as CSV.}
        warnings: {$ref: "#/components/schemas/Words"}
        mistakes:
          type: array
          items:
            type: object
            required: [message]
            properties:
              row: {type: integer, description: In file. A mistake of the whole deck has no row and no column.}
              column: {type: string}
              message: {type: string}
        removed: {type: string, description: 'The cards that can still be put back, as CSV.'}
    MemberNumber: {type: integer, description: A member's number in the club. The founder has 1.}
    NewClub:
      type: object
      required: [name]
      properties:
        name: {type: string}
        members: {type: array, items: {type: string}, description: "Addresses to invite."}
    ClubName:
      type: object
      required: [name]
      properties:
        name: {type: string}
    Addresses:
      type: object
      required: [members]
      properties:
        members: {type: array, items: {type: string}}
    AboutMember:
      type: object
      properties:
        member: {$ref: "#/components/schemas/MemberNumber"}
    Appointment:
      type: object
      required: [member, organiser]
      properties:
        member: {$ref: "#/components/schemas/MemberNumber"}
        organiser: {type: boolean}
    Replacement:
      type: object
      required: [member, substitute]
      properties:
        member: {$ref: "#/components/schemas/MemberNumber"}
        substitute: {$ref: "#/components/schemas/MemberNumber"}
    AboutTable:
      type: object
      required: [game]
      properties:
        game: {type: string, description: "The game's id."}
    Clubs:
      type: object
      required: [clubs]
      properties:
        clubs: {type: array, items: {$ref: "#/components/schemas/Club"}}
    Club:
      type: object
      description: Its member, state and organiser are your own.
      required: [id, name, member, state, organiser]
      properties:
        id: {type: string}
        name: {type: string}
        member: {$ref: "#/components/schemas/MemberNumber"}
        state: {type: string, enum: [invited, joined]}
        organiser: {type: boolean}
        members: {type: array, items: {$ref: "#/components/schemas/Member"}}
        invited: {type: array, items: {$ref: "#/components/schemas/MemberNumber"}}
        seasons: {type: array, items: {$ref: "#/components/schemas/Season"}, description: "Newest first, without their tables."}
        in_play: {type: array, items: {$ref: "#/components/schemas/ClubGame"}}
        results: {type: array, items: {$ref: "#/components/schemas/ClubGame"}, description: "Newest first, 12 at a time."}
        older: {type: string, description: "The query for the next 12, or empty."}
    Member:
      type: object
      required: [member, name]
      properties:
        member: {$ref: "#/components/schemas/MemberNumber"}
        name: {type: string}
        organiser: {type: boolean}
        rating: {type: integer}
        provisional: {type: boolean}
        played: {type: integer}
        won: {type: integer}
        drawn: {type: integer}
        lost: {type: integer}
        forfeits: {type: integer, description: "Among the losses."}
        head_to_head: {type: array, items: {$ref: "#/components/schemas/Rivalry"}}
    Rivalry:
      type: object
      required: [member, played, won, lost]
      properties:
        member: {$ref: "#/components/schemas/MemberNumber"}
        played: {type: integer}
        won: {type: integer}
        lost: {type: integer, description: "The games that this opponent won."}
    ClubGame:
      type: object
      required: [id, game, status, players]
      properties:
        id: {type: string}
        game: {type: string}
        status: {type: string}
        season: {type: integer}
        round: {type: integer}
        ended_at: {type: string, format: date-time}
        players: {type: array, items: {$ref: "#/components/schemas/Placing"}}
    Placing:
      type: object
      required: [member, seat, name, outcome]
      properties:
        member: {$ref: "#/components/schemas/MemberNumber"}
        seat: {$ref: "#/components/schemas/Seat"}
        name: {type: string}
        outcome: {type: string, enum: ["", won, drew, lost, forfeited]}
    Terms:
      type: object
      description: In a request, what is left out is as the house rules have it.
      required: [game]
      properties:
        game: {type: string}
        options: {$ref: "#/components/schemas/Settings"}
        turn_limit: {type: string, description: "As for a new game."}
        weekends_off: {type: boolean}
        deck: {type: string, description: "A CSV text, or empty for the game's own."}
    House:
      type: object
      required: [house]
      properties:
        house: {type: array, items: {$ref: "#/components/schemas/Terms"}}
        warnings: {$ref: "#/components/schemas/Words"}
    NewClubGame:
      type: object
      required: [game, members]
      properties:
        game: {type: string}
        options: {$ref: "#/components/schemas/Settings"}
        turn_limit: {type: string, description: "As for a new game."}
        weekends_off: {type: boolean}
        deck: {type: string, description: "A CSV text, or empty for the game's own."}
        members: {type: array, items: {$ref: "#/components/schemas/MemberNumber"}, description: "The others."}
        bots: {type: integer}
    NewSeason:
      type: object
      required: [game, table_size, rounds]
      properties:
        game: {type: string}
        options: {$ref: "#/components/schemas/Settings"}
        turn_limit: {type: string, description: "As for a new game."}
        weekends_off: {type: boolean}
        deck: {type: string, description: "A CSV text, or empty for the game's own."}
        table_size: {type: integer}
        rounds: {type: integer, minimum: 1, maximum: 30}
        players: {type: array, items: {type: string}, description: "Members' addresses. With neither this nor members, all who have accepted play."}
        members: {type: array, items: {$ref: "#/components/schemas/MemberNumber"}}
        open_to_all: {type: boolean, description: "Whether those who join the club later play too. They do unless you name the players."}
    Season:
      type: object
      required: [number, game, status, round, rounds, champions]
      properties:
        number: {type: integer}
        game: {type: string}
        status: {type: string, enum: [playing, finished]}
        round: {type: integer, description: "The latest that is dealt."}
        rounds: {type: integer}
        champions: {type: array, items: {$ref: "#/components/schemas/MemberNumber"}, description: "Empty until the end."}
        table_size: {type: integer}
        terms: {$ref: "#/components/schemas/Terms"}
        open_to_all: {type: boolean}
        cut_short: {type: boolean, description: "An organiser ended it."}
        standings: {type: array, items: {$ref: "#/components/schemas/Standing"}, description: "Best first."}
        tie_breaks: {$ref: "#/components/schemas/Words"}
        games: {type: array, items: {$ref: "#/components/schemas/ClubGame"}}
        planned: {type: array, items: {type: array, items: {type: array, items: {$ref: "#/components/schemas/MemberNumber"}}}, description: "The rounds to come, as tables of members. The first at each goes first."}
        warnings: {$ref: "#/components/schemas/Words"}
    Standing:
      type: object
      required: [rank, member, name, played, won]
      properties:
        rank: {type: integer}
        member: {$ref: "#/components/schemas/MemberNumber"}
        name: {type: string}
        played: {type: integer}
        won: {type: integer}
        drawn: {type: integer}
        lost: {type: integer}
        forfeits: {type: integer, description: "Among the losses."}
        head_to_head: {type: integer}
        opponents_wins: {type: integer}
        withdrawn: {type: boolean}
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code: {type: string, description: docs/api.md lists the codes with their statuses.}
            message: {type: string, description: Fit to show to a player.}
