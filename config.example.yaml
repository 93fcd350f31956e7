## Pencil's settings. Copy this file to config.yaml, and remove the "# " before
## the lines that you want. Pencil starts with none of them.
## Each is also a variable, such as PENCIL_TELEGRAM_TOKEN: see docs/configuration.md.

## The folder for the database. A relative path counts from this file.
## Default: ~/.local/share/pencil; on macOS, ~/Library/Application Support/pencil
# data_dir: ./data

## Where Pencil serves the dashboard, the API and its own calendar. The default reaches
## only this machine. For phones on your network, use 0.0.0.0:8484.
# listen: 127.0.0.1:8484

## The address at which phones and browsers reach Pencil, if it is behind a proxy or in a container.
# public_url: https://pencil.example.org

## The household's zone and language until the owner changes them in
## /settings. The zone's default is the machine's. The locale is
## en-US, en-GB or zh-CN, and also picks day/month order and the 12- or 24-hour clock.
# timezone: America/Chicago
# locale: en-US

## debug, info, warn or error.
# log_level: info

# telegram:
  ## From @BotFather. Without one, there is no bot.
  # token: "123456789:replace-with-your-token"
  ## Change it only if you run your own Bot API server.
  # api_url: https://api.telegram.org
  ## Groups to serve from the start. Any other is served once an owner or member adds the bot.
  # groups: [-1001234567890]

## The first members. They are added once; after that, use /invite and /members.
## With no owner here, Pencil prints a one-time link that makes one.
## Roles: owner (members, settings and all events), member (all events; the default),
## responder (sees, and answers what is asked of them), viewer (sees).
## Mail from a member's email is read. It is applied again when you change it here.
# members:
  # - {name: Alex, telegram_id: 1001, role: owner, email: alex@example.org}
  # - {name: Sam, telegram_id: 1002}
  ## Without a Telegram id, anyone but an owner is a child. Events can be for them, with an adult responsible.
  # - {name: Mia}

## Any OpenAI-compatible server; docs/models.md has each provider's set-up.
## Without one, commands, buttons and plain requests still work.
## Only base_url and name are needed.
# model:
  # base_url: http://localhost:11434/v1
  # name: your-model
  # api_key: replace-with-your-key
  ## The longest that one answer may take.
  # timeout: 2m
  ## openai, ollama, llama.cpp, vllm, openrouter, gemini, deepseek or generic.
  ## Default: guessed from base_url.
  # provider: ollama
  ## The window that the server gives the model. Conversations are trimmed to fit.
  # context_tokens: 4096
  ## none, minimal, low, medium, high, xhigh or max.
  ## Default: none on local servers, and the model's own elsewhere.
  # reasoning_effort: none
  ## Whether the model can read photos. With llama.cpp it needs its projector (--mmproj).
  # vision: false

## An OpenAI-compatible server for voice notes, such as Whisper behind /v1/audio/transcriptions.
## It waits as long as model.timeout. Without it, a voice note is answered with a request to type.
# transcription:
  # base_url: http://localhost:8000/v1
  # name: whisper-1
  # api_key: replace-with-your-key

## More assistants beside those that come with Pencil, chosen with /assistant.
## Only name is needed. See docs/assistants.md.
# assistants:
  # - name: coach
    # display_name: Coach
    # description: Finds time for training
    # instructions: Prefer early mornings, and leave a day between runs.
    ## Buttons, each of which sends its prompt.
    # quick_actions:
      # - {label: Next run, prompt: Find an hour for a run this week}
    ## Another model on the same server.
    # model: your-larger-model
    ## A member's mail to this address, in the mailbox below, goes to this assistant.
    # email: family+coach@example.org
    ## When it runs unasked: minute, hour, day, month, weekday.
    # schedule: "0 18 * * sun"

## CalDAV calendars; docs/calendars.md has each server's set-up. The first takes
## new events. With none, Pencil serves its own.
# calendars:
  # - name: Family
    ## A calendar, or only the server.
    # url: http://localhost:5232/home/family/
    # username: home
    # password: "replace-with-your-password"
  # - name: Work
    # url: https://dav.example.org/
    # username: alex
    # password: "replace-with-your-password"
    ## Its events count only for this member. Default: for everyone.
    # for: Alex

## Calendars that are only read: https, http or webcal addresses of .ics files.
# feeds:
  # - {name: School, url: "https://school.example/term.ics", for: Mia}

## The login of Pencil's own calendar. Default: a generated password, which /calendar shows.
# embedded_calendar:
  # username: home
  # password: "replace-with-your-password"

## A mailbox whose mail is read for dates; see docs/mail.md. Nothing in it is marked or deleted.
# mail:
  ## imaps:// for TLS, or imap:// for STARTTLS. It ends in the folder.
  # url: imaps://imap.example.org/INBOX
  # username: family@example.org
  # password: "replace-with-an-app-password"
  ## Whose mail is read beside the members': addresses, and whole domains.
  ## The owners are asked about anyone else.
  # senders: ["@school.example", coach@club.example]
  ## Certificates to trust for this server, in place of the system's. A relative path counts from this file.
  # ca_file: ./mail-ca.pem

# events:
  ## false keeps agreed favours ("can you cover Thursday?") off the calendar.
  # sync_coordination: true

# expiry:
  ## An open event expires this long after its last change, or at its start if sooner.
  ## Whoever it waits on gets a nudge at half the wait.
  # after: 48h
  ## Declined and cancelled events are archived after this long. Nothing is erased.
  # archive_after: 7d

## Each is "@every" and a length, or five cron fields in the household's zone.
# schedule:
  ## How often Pencil looks for nudges, expiries, reminders and scheduled tasks that are due.
  # expire: "@every 1m"
  ## How often calendars are read for other people's changes. Pencil's own go out at once.
  # sync: "@every 30s"
  ## How often the mailbox is read.
  # mail: "@every 1m"
  ## When the day's digest goes to those who have not chosen their own time.
  # digest: "0 7 * * *"

# api:
  ## A bearer token for scripts, which acts as the first owner: 16 characters or more. See docs/api.md.
  # token: "replace-with-a-long-random-token"

# backup:
  ## When Pencil copies its database. By default only before an upgrade changes it.
  # schedule: "0 3 * * *"
  ## How many scheduled copies stay.
  # keep: 14
  ## Where they go: best on another disk. Default: "backups" in data_dir. A relative path counts from this file.
  # dir: /var/backups/pencil
