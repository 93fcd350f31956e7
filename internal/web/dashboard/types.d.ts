// What the dashboard reads of the API's answers. /openapi.json has the whole of each.
declare namespace Api {
  interface Span {
    start: string;
    end: string;
    all_day: boolean;
    first_day: string;
    last_day: string;
    when: string;
  }
  interface Facts extends Span {
    title: string;
    location?: string;
    responsible_id?: number;
    for_ids: number[];
    member_ids: number[];
    needs_cover: boolean;
  }
  interface Button {
    action: string;
    label: string;
    needs_terms: boolean;
    scopes?: { scope: string; label: string }[];
  }
  interface Event extends Facts {
    id: number;
    version: number;
    state: string;
    occurrence?: number;
    scope: string;
    waits_on_me: boolean;
    other_reading?: Span;
    undo_until?: string;
    actions: string[];
    change_action?: string;
    buttons: Button[];
    text: {
      state: string;
      status: string;
      when: string;
      struck: boolean;
      details: string[];
      warnings: string[];
    };
  }
  interface Entry extends Facts {
    event_id: number;
    occurrence?: number;
    state: string;
    pencilled: boolean;
    clash: boolean;
    gap: boolean;
    badge: string;
    status: string;
    people?: string;
    warning?: string;
  }
  interface Agenda {
    window: Span;
    heading: string;
    entries: Entry[];
  }
  interface Pending {
    open: Event[];
    needs_cover: Event[];
    not_settled: Event[];
    undoable: Event[];
  }
  interface Outcome {
    ok: boolean;
    detail?: string;
    event?: Event;
  }
  interface Reading extends Span {
    title: string;
    period: boolean;
    rule_text?: string;
  }
  /** A line of an event's history, or of the activity feed. */
  interface Line {
    text: string;
    at_text: string;
    event_id?: number;
    occurrence?: number;
  }
  interface Preferences {
    locale: string;
    reminder_minutes: number;
    digest: boolean;
    digest_at: string;
    week_ahead: boolean;
    quiet_from: string;
    quiet_until: string;
  }
  interface Member {
    id: number;
    name: string;
    role: string;
    role_text: string;
    can_be_asked: boolean;
    telegram: boolean;
    unreachable: boolean;
    email?: string;
    preferences?: Preferences;
  }
  interface Me {
    member?: Member;
    wall: boolean;
    can: { chat: boolean; edit: boolean; manage: boolean };
    locale: string;
    timezone: string;
    now: string;
    has_bot: boolean;
    has_model: boolean;
    loopback: boolean;
    version: string;
  }
  interface Settings {
    timezone: string;
    locale: string;
    locales: string[];
  }
  interface SignIn {
    id: number;
    member_id: number;
    wall: boolean;
    device: string;
    current: boolean;
    seen_at: string;
  }
  interface Part {
    kind: string;
    name: string;
    status: "ok" | "failing" | "off" | "untried";
    detail: string;
    since?: string;
    waiting?: number;
    set_aside?: string[];
  }
  interface View {
    name?: string;
    date?: string;
    event_id?: number;
    occurrence?: number;
    member_id?: number;
    panel_open?: boolean;
  }
  interface Exhibit {
    event?: Event;
    agenda?: Agenda;
    free?: { heading: string; free: Span[] };
  }
  interface Message {
    id: number;
    parent_id: number;
    run_id: number;
    role: string;
    text: string;
    html?: string;
    exhibits: Exhibit[];
  }
  interface Conversation {
    id: number;
    title: string;
    assistant_id: number;
    status: string;
    leaf_id: number;
    telegram: boolean;
    updated_at: string;
  }
  interface QuickAction {
    label: string;
    prompt: string;
  }
  interface State extends Conversation {
    view: View;
    run_id?: number;
    partial_html?: string;
    queue: { run_id: number; text: string }[];
    error?: string;
    can_retry: boolean;
    context: { used_tokens: number; window_tokens: number };
    quick_actions: QuickAction[];
    task?: { name: string; steps: string[]; proposal_id?: number };
    ready_to_execute: boolean;
  }
  interface Assistant {
    id: number;
    name: string;
    display_name: string;
    description: string;
    instructions: string;
    quick_actions: QuickAction[];
    model: string;
    email: string;
    schedule: string;
    status: "idle" | "working" | "paused" | "error";
    built_in?: boolean;
    default?: boolean;
  }
  interface Run {
    id: number;
    assistant_id: number;
    trigger: "person" | "schedule" | "mail";
    status: "queued" | "running" | "paused" | "completed" | "failed" | "cancelled";
    phase?: "waiting_model" | "running_tools";
    name: string;
    steps: string[];
    steps_done: number;
    guidance: string[];
    controls: ("pause" | "resume" | "cancel" | "retry" | "intervene")[];
    error?: string;
    created_at: string;
  }
  interface Finding {
    index: number;
    title: string;
    when: string;
    quote: string;
    status: string;
    event?: Event;
    choices?: { index: number; label: string }[];
  }
  interface Source {
    status: "reading" | "waiting" | "done";
    summary: string;
    notes: string[];
    addable: number;
    fingerprint: number;
    findings: Finding[];
  }
  interface Result {
    id: number;
    name: string;
    size: number;
    at: string;
  }
}
