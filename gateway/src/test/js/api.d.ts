/** The API's replies, as far as the console reads them. */
declare namespace Api {
  type Page<T> = { items: T[]; next: string | null };
  type Money = { amount: number; currency: string };
  type Place = { latitude: number; longitude: number };
  type FieldError = { field: string; message: string };
  type Caller = { subject: string; role: "CUSTOMER" | "SERVICE" | "OPERATOR" };

  type Payment = {
    id: string;
    orderId: string;
    reference: string;
    amount: Money;
    outcome: string;
    reason?: string;
    receivedAt: string;
    settledAt?: string;
  };
  type Order = {
    id: string;
    customer: string;
    status: string;
    reason?: string;
    reference?: string;
    sale?: string;
    items: { sku: string; quantity: number; price: Money }[];
    charges: { label: string; amount: Money }[];
    shipTo: { name: string; address: string; phone?: string } & Partial<Place>;
    total: Money;
    payBy?: string;
    payments: Payment[];
    refundDue?: Money;
    timeline: { status: string; at: string }[];
    createdAt: string;
    shipment?: { carrier?: string; trackingNumber?: string; arrivedAt?: string };
  };
  type Tracking = {
    state: string;
    destination?: Place;
    position?: Position;
    distanceM?: number;
    arrivedAt?: string;
    carrier?: string;
    trackingNumber?: string;
    terminal?: string;
  };

  type Sku = { sku: string; name: string; price: Money; active: boolean };
  type Levels = { available: number; earmarked: number; reserved: number; sold: number };
  type Stock = Levels & { sku: string };
  type LedgerEntry = Levels & { entry: number; kind: string; orderId?: string; reason?: string; at: string };

  type Sale = {
    id: string;
    sku: string;
    price: Money;
    status: string;
    startsAt: string;
    endsAt: string;
    quantity: number;
    perCustomerLimit: number;
    payWithinSeconds: number;
    challengeBits: number;
    challenge?: string;
  };
  type SaleReport = {
    quantity: number;
    unitsTaken: number;
    tickets: number;
    winners: number;
    paid: number;
    orders: Record<string, number>;
    refusals: Record<string, number>;
  };

  type Pin = [
    number: string,
    plate: string,
    online: boolean,
    alarm: number,
    latitude: number | null,
    longitude: number | null,
    heading: number,
    speedKmh: number,
  ];
  type Position = Place & {
    time: string | null;
    receivedAt: string;
    speedKmh: number;
    heading: number;
    fixed: boolean;
  };
  type Terminal = {
    number: string;
    plate: string;
    online: boolean;
    lastSeenAt?: string;
    position?: Position;
    timeZone: string;
    datum: string;
    version?: string;
    peer?: string;
  };
  type Alarm = {
    id: string;
    terminal: string;
    type: string;
    raisedAt: string;
    clearedAt?: string;
    acknowledgedAt?: string;
    acknowledgedBy?: string;
  };
  type Photo = { id: string; terminal: string; channel: number; takenAt: string; contentType: string };
  type Command = {
    id: string;
    messageId: string;
    body?: object;
    bodyHex?: string;
    status: string;
    reason?: string;
    reply?: { messageId: string; body: object };
    createdAt: string;
  };
  type Refusal = { number: string; reason: string; at: string; peer: string; hardware?: string; count: number };
  type Day = { date: string; distanceM: number; drivingSeconds: number; maxSpeedKmh: number; trips: number };
  type Outline = { circle?: { center: Place; radiusM: number }; polygon?: Place[] };
  type Fence = Outline & { id: string; name?: string; terminal?: string; speedLimitKmh?: number };
  type Crossing = { geofence: string; terminal: string; change: string; at: string };
  type Overspeed = {
    terminal: string;
    geofence?: string;
    limitKmh: number;
    peakKmh: number;
    startedAt: string;
    endedAt?: string;
  };
  type Decoded = { error?: string; messageId?: string; name?: string; terminal?: string };

  type FlowSecond = { at: string; orders: number; reserveMeanMs?: number; reserveMaxMs?: number };
  type Backlog = { outboxAgeMs: number; consumers: { lag: number | null }[] };
  type Tally = { resource: string; second: number; passed: number; blocked: number };
  type Traffic = { from: string; seconds: number; instances: number; silent: number; tallies: Tally[] };
  type RuleVersion = { version: number; at?: string; by: string; rules: unknown[] };
  type InstanceRules = { address: string; name: string; rules?: unknown[]; fault?: string };
  type TerminalCounts = { total: number; online: number };

  type DeadLetter = {
    id: string;
    topic: string;
    partition: number;
    offset: string;
    group: string;
    key: string | null;
    error: string;
    payload: string | null;
    at: string;
  };
  type Webhook = { id: string; url: string; types: string[]; secret?: string };
  type Attempt = { at: string; durationMs: number; status?: number; response?: string; error?: string };
  type Delivery = {
    id: string;
    type: string;
    status: string;
    createdAt: string;
    nextAttemptAt?: string;
    attempts: Attempt[];
    payload: object;
  };
}

/** What an element can hold. A string is always text. */
type Content = Node | string | number | false | null | undefined | Content[];

/** What a view is given. The signal ends when the user leaves it. */
type Visit = { id: string; query: URLSearchParams; signal: AbortSignal };

interface Window {
  trustedTypes?: { createPolicy(name: string, rules: { createHTML(text: string): string | null }): unknown };
}
