package telegram

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

// MaxDownload is the size of the largest file that Telegram gives a bot.
const MaxDownload = 20 << 20

// File is a document, a photo or a recording that came with a message.
type File struct {
	ID     string
	Name   string // empty for a photo or a voice note
	Size   int64
	Voice  bool
	Length time.Duration // of a recording
}

// photoSide is how many pixels on its longer side make a photographed page legible.
const photoSide = 1280

func fileOf(m *models.Message) *File {
	switch {
	case m.Voice != nil:
		return &File{ID: m.Voice.FileID, Size: m.Voice.FileSize, Voice: true, Length: time.Duration(m.Voice.Duration) * time.Second}
	case m.Audio != nil:
		return &File{ID: m.Audio.FileID, Name: m.Audio.FileName, Size: m.Audio.FileSize, Length: time.Duration(m.Audio.Duration) * time.Second}
	case m.Document != nil && m.Animation == nil:
		return &File{ID: m.Document.FileID, Name: m.Document.FileName, Size: m.Document.FileSize}
	case len(m.Photo) == 0:
		return nil
	}
	best := m.Photo[0] // the smallest size that is legible or, failing that, the largest
	for _, size := range m.Photo {
		side, chosen := max(size.Width, size.Height), max(best.Width, best.Height)
		if chosen < photoSide && side > chosen || side >= photoSide && side < chosen {
			best = size
		}
	}
	return &File{ID: best.FileID, Size: int64(best.FileSize)}
}

// Download returns a file's content, cut one byte past MaxDownload.
func (c *Client) Download(ctx context.Context, id string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	file, err := c.api.GetFile(ctx, &bot.GetFileParams{FileID: id})
	if err != nil {
		return nil, c.failure(err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.api.FileDownloadLink(file), nil)
	if err != nil {
		return nil, c.failure(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, c.failure(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusNotFound {
		return nil, &Error{Trouble: Rejected, detail: "the file is gone"}
	} else if response.StatusCode != http.StatusOK {
		return nil, c.failure(fmt.Errorf("download: status %d", response.StatusCode))
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, MaxDownload+1))
	return content, c.failure(err)
}
