package event

import "time"

// UndoWindow is how long a decision can be taken back.
const UndoWindow = 10 * time.Minute

// guard reports whether a row of the state machine holds for this person, now.
type guard func(Event, Situation) bool

func always(Event, Situation) bool { return true }

func never(Event, Situation) bool { return false }

func isNew(e Event, _ Situation) bool { return e.Agreed == nil }

func theirTurn(e Event, s Situation) bool { return e.WaitsOn(s.By) }

// theirOffer holds for whoever is waiting for someone else's answer.
func theirOffer(e Event, s Situation) bool {
	return e.Offer.By == s.By.ID && s.By.Role.Answers() && !e.WaitsOn(s.By)
}

// mayWithdraw keeps someone who countered an ask from ending it for everyone.
func mayWithdraw(e Event, s Situation) bool {
	return theirOffer(e, s) && (e.Agreed != nil || e.Maker == s.By.ID)
}

func mayEdit(_ Event, s Situation) bool { return s.By.Role.Edits() }

func mayModify(e Event, s Situation) bool {
	return !e.Offer.Removes && (mayEdit(e, s) || theirTurn(e, s) || theirOffer(e, s))
}

func mayKeep(e Event, s Situation) bool {
	return e.Agreed != nil && (theirTurn(e, s) || theirOffer(e, s))
}

func mayCover(_ Event, s Situation) bool { return s.Facts.People.NeedsCover && s.By.Role.Answers() }

func mayHandBack(_ Event, s Situation) bool {
	return s.Facts.People.Responsible == s.By.ID && s.By.Role.Answers() && len(s.Adults) > 1
}

func mayAskAgain(e Event, s Situation) bool {
	o := e.Unanswered(s.Card)
	return o != nil && e.Offer == nil && (mayEdit(e, s) || s.By.Role.Answers() && (o.By == s.By.ID || o.WaitsOn == s.By.ID))
}

func mayUndo(e Event, s Situation) bool {
	return e.Undo != nil && e.Undo.By == s.By.ID && s.By.Role.Answers() && s.Now.Before(e.ChangedAt.Add(UndoWindow))
}
