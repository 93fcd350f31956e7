package telegram

import (
	"context"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

type method[Params, Result any] = func(context.Context, *Params) (Result, error)

// methods are those of the library that Pencil calls. With a *bot.Bot or an interface
// in their place, the linker would keep every other method of the Bot API too.
type methods struct {
	ID                  func() int64
	GetMe               func(context.Context) (*models.User, error)
	GetChatMember       method[bot.GetChatMemberParams, *models.ChatMember]
	DeleteWebhook       method[bot.DeleteWebhookParams, bool]
	SetMyCommands       method[bot.SetMyCommandsParams, bool]
	SendMessage         method[bot.SendMessageParams, *models.Message]
	SendMessageDraft    method[bot.SendMessageDraftParams, bool]
	SendDocument        method[bot.SendDocumentParams, *models.Message]
	SendChatAction      method[bot.SendChatActionParams, bool]
	EditMessageText     method[bot.EditMessageTextParams, *models.Message]
	DeleteMessage       method[bot.DeleteMessageParams, bool]
	AnswerCallbackQuery method[bot.AnswerCallbackQueryParams, bool]
	GetFile             method[bot.GetFileParams, *models.File]
	FileDownloadLink    func(*models.File) string
}

func methodsOf(b *bot.Bot) methods {
	return methods{
		b.ID, b.GetMe, b.GetChatMember, b.DeleteWebhook, b.SetMyCommands,
		b.SendMessage, b.SendMessageDraft, b.SendDocument, b.SendChatAction,
		b.EditMessageText, b.DeleteMessage, b.AnswerCallbackQuery, b.GetFile, b.FileDownloadLink,
	}
}
