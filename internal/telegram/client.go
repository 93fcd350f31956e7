// Package telegram is Pencil's view of the Bot API: the few calls that it makes,
// updates in one flat shape, and failures sorted by what to do about them.
// No error that leaves this package holds the bot's token.
package telegram

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

const (
	callTimeout   = 20 * time.Second
	uploadTimeout = 2 * time.Minute
	maxToast      = 200 // characters in the answer to a tap
)

// Client calls the Bot API as one bot. It is safe for concurrent use.
type Client struct {
	api    methods
	token  string
	apiURL string
}

// New returns a client for the server at apiURL. It makes no call.
func New(token, apiURL string) (*Client, error) {
	c := &Client{token: strings.TrimSpace(token), apiURL: strings.TrimRight(apiURL, "/")}
	api, err := c.library(http.DefaultClient)
	c.api = methodsOf(api)
	return c, err
}

// library sets go-telegram/bot up without its default handlers, which log what people write.
func (c *Client) library(client bot.HttpClient, more ...bot.Option) (*bot.Bot, error) {
	api, err := bot.New(c.token, append([]bot.Option{
		bot.WithServerURL(c.apiURL),
		bot.WithSkipGetMe(),
		bot.WithHTTPClient(pollTimeout, client),
		bot.WithDefaultHandler(func(context.Context, *bot.Bot, *models.Update) {}),
		bot.WithErrorsHandler(func(error) {}),
	}, more...)...)
	if err != nil {
		return nil, fmt.Errorf("telegram: %w", err)
	}
	return api, nil
}

// Identity is what Telegram says of the bot.
type Identity struct {
	ID       int64
	Username string
	HearsAll bool // privacy mode is off, so every message in a group arrives
}

// Identify checks the token and returns whose it is.
func (c *Client) Identify(ctx context.Context) (Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	me, err := c.api.GetMe(ctx)
	if err != nil {
		return Identity{}, c.failure(err)
	}
	return Identity{ID: me.ID, Username: me.Username, HearsAll: me.CanReadAllGroupMessages}, nil
}

// Standing reports whether the bot is in a group, and whether it is an admin there.
func (c *Client) Standing(ctx context.Context, group int64) (in, admin bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	member, err := c.api.GetChatMember(ctx, &bot.GetChatMemberParams{ChatID: group, UserID: c.api.ID()})
	if err = c.failure(err); AsError(err).Trouble == Unreachable {
		return false, false, nil
	} else if err != nil {
		return false, false, err
	}
	in = member.Type != models.ChatMemberTypeLeft && member.Type != models.ChatMemberTypeBanned
	return in, member.Type == models.ChatMemberTypeAdministrator, nil
}

// Send posts a message and returns its id. Markup that Telegram rejects goes out as plain text.
func (c *Client) Send(ctx context.Context, to Place, m Message) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	params := &bot.SendMessageParams{
		ChatID: to.Chat, MessageThreadID: to.Topic, Text: m.HTML, ParseMode: models.ParseModeHTML,
		LinkPreviewOptions: noPreview(), DisableNotification: m.Silent, ReplyMarkup: m.markup(to),
	}
	if m.ReplyTo != 0 {
		params.ReplyParameters = &models.ReplyParameters{MessageID: m.ReplyTo, AllowSendingWithoutReply: true}
	}
	sent, err := c.api.SendMessage(ctx, params)
	if isBadMarkup(err) {
		params.Text, params.ParseMode = plainText(m.HTML), ""
		sent, err = c.api.SendMessage(ctx, params)
	}
	if err != nil {
		return 0, c.failure(err)
	}
	return sent.ID, nil
}

// Edit replaces a message's text and buttons. An edit that changes nothing succeeds.
func (c *Client) Edit(ctx context.Context, chat int64, id int, m Message) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	params := &bot.EditMessageTextParams{
		ChatID: chat, MessageID: id, Text: m.HTML, ParseMode: models.ParseModeHTML,
		LinkPreviewOptions: noPreview(), ReplyMarkup: m.Keyboard.markup(),
	}
	_, err := c.api.EditMessageText(ctx, params)
	if isBadMarkup(err) {
		params.Text, params.ParseMode = plainText(m.HTML), ""
		_, err = c.api.EditMessageText(ctx, params)
	}
	if says(err, "message is not modified") {
		return nil
	}
	return c.failure(err)
}

// Delete removes one of the bot's messages, which Telegram allows for 48 hours.
func (c *Client) Delete(ctx context.Context, chat int64, id int) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := c.api.DeleteMessage(ctx, &bot.DeleteMessageParams{ChatID: chat, MessageID: id})
	return c.failure(err)
}

// SendFile posts a document with a caption in HTML, and returns the message's id.
func (c *Client) SendFile(ctx context.Context, to Place, name string, content []byte, caption string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	sent, err := c.api.SendDocument(ctx, &bot.SendDocumentParams{
		ChatID: to.Chat, MessageThreadID: to.Topic, Caption: caption, ParseMode: models.ParseModeHTML,
		Document: &models.InputFileUpload{Filename: name, Data: bytes.NewReader(content)},
	})
	if err != nil {
		return 0, c.failure(err)
	}
	return sent.ID, nil
}

// Answer stops a tap's spinner and shows text, if any: briefly, or as an alert to dismiss.
func (c *Client) Answer(ctx context.Context, tapID, text string, alert bool) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := c.api.AnswerCallbackQuery(ctx, &bot.AnswerCallbackQueryParams{
		CallbackQueryID: tapID, Text: Shorten(text, maxToast), ShowAlert: alert,
	})
	if says(err, "query is too old") {
		return nil
	}
	return c.failure(err)
}

// Draft previews a reply that is still being written, with a Stop button.
// It works in private chats only. The id must be positive; empty text shows a placeholder.
func (c *Client) Draft(ctx context.Context, to Place, id int32, html string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := c.api.SendMessageDraft(ctx, &bot.SendMessageDraftParams{
		ChatID: to.Chat, MessageThreadID: to.Topic, DraftID: strconv.Itoa(int(id)),
		Text: html, ParseMode: models.ParseModeHTML, CanStop: true,
	})
	return c.failure(err)
}

// Typing shows "typing…" for five seconds, or until the next message.
func (c *Client) Typing(ctx context.Context, to Place) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := c.api.SendChatAction(ctx, &bot.SendChatActionParams{
		ChatID: to.Chat, MessageThreadID: to.Topic, Action: models.ChatActionTyping,
	})
	return c.failure(err)
}

// Command is one line of the command menu.
type Command struct{ Name, Description string }

// SetMenu registers the command menu for people whose Telegram is in that
// language: a two-letter code, or "" for everyone else.
func (c *Client) SetMenu(ctx context.Context, language string, menu []Command) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	params := &bot.SetMyCommandsParams{LanguageCode: language}
	for _, command := range menu {
		params.Commands = append(params.Commands, models.BotCommand{Command: command.Name, Description: command.Description})
	}
	_, err := c.api.SetMyCommands(ctx, params)
	return c.failure(err)
}

func noPreview() *models.LinkPreviewOptions {
	return &models.LinkPreviewOptions{IsDisabled: bot.True()}
}
