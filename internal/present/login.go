package present

// CalendarLogin is the account with which a phone reaches the embedded calendar.
type CalendarLogin struct {
	Server   string // the address to give a calendar app
	Calendar string // that of the one calendar, for an app that cannot find it
	Username string
	Password string
	Loopback bool // the addresses work only on the machine that runs Pencil
}
