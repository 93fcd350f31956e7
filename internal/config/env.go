package config

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"pencil/internal/fault"
)

// configVariable names the configuration file. The command line reads it, not Load.
const configVariable = "PENCIL_CONFIG"

// variable is the setting's name in the environment: PENCIL_CALENDARS_0_URL.
func (s setting) variable() string { return variableFor(s.path) }

func variableFor(path string) string {
	return strings.TrimSuffix("PENCIL_"+strings.ToUpper(pathToVariable.Replace(path)), "_")
}

var pathToVariable = strings.NewReplacer(".", "_", "[", "_", "]", "")

func (l *loader) readVariables(root setting) error {
	known := []string{configVariable}
	if err := l.readVariablesOf(root, &known); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(l.env)) {
		if strings.HasPrefix(name, "PENCIL_") && !slices.Contains(known, name) {
			warning := l.speaker().Say("config.unknown_variable", "Name", name, "Meant", closest(name, known))
			l.config.Warnings = append(l.config.Warnings, warning)
		}
	}
	return nil
}

// readVariablesOf reads everything under s, and adds the names that it looked for to known.
func (l *loader) readVariablesOf(s setting, known *[]string) error {
	name := s.variable()
	switch {
	case s.isList() && isSection(s.value.Type().Elem()):
		return l.readEntryVariables(s, known)
	case s.isList():
		*known = append(*known, name)
		return l.readListVariable(s, name)
	case s.value.Type() == reflect.TypeFor[Secret]():
		*known = append(*known, name, name+"_FILE")
		return l.readSecretVariable(s, name)
	case !s.isSection():
		*known = append(*known, name)
		return l.assign(s, l.env[name], name)
	}
	for _, child := range s.children() {
		if err := l.readVariablesOf(child, known); err != nil {
			return err
		}
	}
	return nil
}

// readEntryVariables adds the entries that only variables describe, and reads them all.
func (l *loader) readEntryVariables(list setting, known *[]string) error {
	needed := list.value.Len()
	for name := range l.env {
		rest, inList := strings.CutPrefix(name, list.variable()+"_")
		number, _, _ := strings.Cut(rest, "_")
		if index, err := strconv.Atoi(number); inList && err == nil && index >= 0 && index < mostEntries {
			list.entry(index)
		}
	}
	for i, entry := range list.children() {
		if err := l.readVariablesOf(entry, known); err != nil {
			return err
		}
		if l.origins[entry.path] != "" {
			needed = max(needed, i+1)
		}
	}
	list.value.SetLen(needed) // a blank or unknown variable makes no entry
	return nil
}

// readListVariable replaces a list by a variable's comma-separated values.
func (l *loader) readListVariable(list setting, name string) error {
	items := strings.Fields(strings.ReplaceAll(l.env[name], ",", " "))
	if len(items) > mostEntries {
		return l.refuse(name, list.path, fault.New(fault.TooMuch, "config.too_many", "Most", mostEntries))
	}
	if len(items) > 0 {
		list.value.SetZero()
	}
	for i, item := range items {
		if err := l.assign(list.entry(i), item, name); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readSecretVariable(s setting, name string) error {
	fileVariable := name + "_FILE"
	if l.env[fileVariable] == "" {
		return l.assign(s, l.env[name], name)
	}
	if l.env[name] != "" {
		return l.refuse(name, "", fault.New(fault.Invalid, "config.set_twice", "Other", fileVariable))
	}
	text, err := readText(l.env[fileVariable])
	if err == nil && strings.TrimSpace(text) == "" {
		err = fault.New(fault.Invalid, "config.empty_secret")
	}
	if err != nil {
		return l.refuse(fileVariable, "", err)
	}
	return l.assign(s, text, fileVariable)
}
