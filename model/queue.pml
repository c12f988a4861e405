/* One lock with its queue. README.md says what is left out. Each NO_… removes a safeguard. */

/* A tick is a second. Timers count down, or up to a limit, so a run may be of any length. */
#define SHORT_LEASE 2
#define FULL_LEASE 3
#define LIVENESS 3
#define POLL 1

/* Client 0 makes calls 0 and 1, in turn. Client 1 makes call 2. A call's number is its holder id. */
#define CLIENTS 2
#define CALLS 3
#define clientOf(id) ((id) / 2)
#define OUTSIDER 3
#define NOBODY 4

/* Bounds on the search: the places that one call may take, and the faults in one run. */
#ifndef TICKETS
#define TICKETS 2
#endif
#ifndef FAULTS
#define FAULTS 1
#endif

mtype = { ATTEMPT, RENEW, RELEASE, GRANTED, BUSY, RENEWED, GONE, IDLE, WAITING, INSIDE, DEAD };

/* The network. A message stays in its channel for any length of time. */
chan requests[CLIENTS] = [6] of { mtype, byte }; /* operation, holder id */
chan answers[CLIENTS] = [1] of { mtype, byte };  /* result, ticket */
chan pushes[CLIENTS] = [2] of { byte, byte };    /* holder id, ticket */
chan strays = [2] of { mtype, byte };            /* copies of requests, which nobody awaits */
bool isDeaf[CLIENTS];                            /* It says that it listens, but its subscription has broken. */

/* Redis. */
byte holder = NOBODY, lease;
chan queue = [CALLS] of { byte };
byte place[CALLS]; /* The ticket of a call's place, or 0. */
byte issued[CALLS];
byte alive[CLIENTS];
bool isPaused;

typedef Client {
  mtype state = IDLE;
  byte calls;    /* How many it has begun. */
  byte id;
  bool isAsking; /* An attempt or a renewal is in flight. */
  byte age;      /* The time since the latest of those was sent. */
  bool isDue;    /* It has a reason to send the next at once. */
  byte ticket;   /* From the last busy answer. */
  byte valid     /* What is left of the hold's validity. */
};
Client client[CLIENTS];
byte outsiderValid;
bool isOutsiderWaiting;

/* ---- What is checked ---- */

byte faults;
bool isDisturbed; /* A message has been lost, something has been late, or there has been a fault. */
byte idle;        /* For how long a live waiter has been kept from a lock that nobody uses. */

#define holds(c) (client[c].state == INSIDE && client[c].valid > 0)
#define isInUse (holds(0) || holds(1) || outsiderValid > 0)
#define isWanted (client[0].state == WAITING || client[1].state == WAITING)
#define isInBounds (issued[0] <= TICKETS && issued[1] <= TICKETS && issued[2] <= TICKETS)

/* The runner knows a failure by these names. */
hidden byte exclusion, promptness, progress;
#define check(property, condition) property = (condition); assert(property)

/* ---- Redis: each script is one step ---- */

hidden byte op, arg, result, first, each;

inline free() { holder = NOBODY; lease = 0 }

inline publishZero() {
  for (each : 0 .. CLIENTS - 1) {
    client[each].isDue = client[each].isDue || (client[each].state == WAITING && !isDeaf[each])
  }
}

inline push(id) {
  if
  :: len(pushes[clientOf(id)]) < 2 -> pushes[clientOf(id)] ! id, place[id]
  :: else -> isDisturbed = true
  fi
}

inline admit(caller) {
  do
  :: holder == NOBODY && !isPaused && len(queue) > 0 ->
    queue ? first;
    if
    :: alive[clientOf(first)] == 0
#ifndef NO_CALLER_EXEMPTION
    :: alive[clientOf(first)] > 0 && first == caller -> holder = first; lease = FULL_LEASE
#endif
    :: else ->
      holder = first; lease = SHORT_LEASE;
      if
      :: isDeaf[clientOf(first)] ->
#ifdef NO_TRUE_COUNT
        push(first);
#endif
        free()
      :: else -> push(first)
      fi
    fi;
    place[first] = 0
  :: else -> break
  od;
  skip
}

inline runScript(yields) {
  if
  :: op == ATTEMPT && holder == arg -> lease = FULL_LEASE; result = GRANTED
  :: op == ATTEMPT && holder != arg ->
    if
    :: place[arg] == 0 -> issued[arg]++; place[arg] = issued[arg]; queue ! arg
    :: else
    fi;
    alive[clientOf(arg)] = LIVENESS;
    admit(arg);
#ifdef LENGTHEN
    lease = (holder == arg -> FULL_LEASE : lease);
#endif
    result = (holder == arg -> GRANTED : BUSY)
  :: op == RENEW && holder == arg -> lease = FULL_LEASE; result = RENEWED
  :: op == RENEW && holder != arg -> result = GONE
  :: op == RELEASE ->
    if
#ifdef NO_CANCEL_OF_RESERVATION
    :: holder == arg && lease != SHORT_LEASE ->
#else
    :: holder == arg ->
#endif
      free(); isPaused = yields
    :: place[arg] > 0 -> queue ?? eval(arg); place[arg] = 0
    :: else
    fi;
    admit(NOBODY);
    if
    :: holder == NOBODY -> publishZero()
    :: else
    fi
  fi
}

inline serve(c, yields) {
  requests[c] ? op, arg;
  runScript(yields);
  if
  :: op != RELEASE && client[c].isAsking && client[c].id == arg -> answers[c] ! result, place[arg]
  :: else
  fi
}

proctype Connection(byte c) provided (isInBounds) {
  do
  :: d_step { len(requests[c]) > 0 -> serve(c, false) }
  :: d_step { isOutsiderWaiting && requests[c] ? [RELEASE, _] -> serve(c, true) }
  od
}

/* ---- A client ---- */

#define me client[c]
#define leftOf(span) (span > me.age -> span - me.age : 0)
#define mayAsk(c) (!client[c].isAsking && (client[c].state == WAITING || holds(c)))
#ifdef NO_POLL
#define mustAsk(c) (mayAsk(c) && (client[c].isDue || (holds(c) && client[c].age >= POLL)))
#else
#define mustAsk(c) (mayAsk(c) && (client[c].isDue || client[c].age >= POLL))
#endif
#define hasNextCall (me.calls < 2 - c)

inline ask() {
  requests[c] ! (me.state == WAITING -> ATTEMPT : RENEW), me.id;
  me.isAsking = true; me.age = 0; me.isDue = false
}

inline call() { me.id = 2 * c + me.calls; me.calls++; me.state = WAITING; ask() }

inline enter(validity) {
  check(exclusion, !holds(1 - c) && outsiderValid == 0);
  me.state = INSIDE; me.valid = validity; me.ticket = 0; idle = 0
}

inline forget() {
  if
  :: len(answers[c]) > 0 -> answers[c] ? _, _
  :: else
  fi;
  me.state = IDLE; me.isAsking = false; me.age = 0; me.isDue = false; me.ticket = 0; me.valid = 0
}

inline takeAnswer() {
  answers[c] ? result, arg;
  me.isAsking = false;
  if
  :: result == GRANTED && leftOf(FULL_LEASE) > 0 -> enter(leftOf(FULL_LEASE)); me.isDue = false
  :: result == GRANTED && leftOf(FULL_LEASE) == 0 -> me.ticket = 0; me.isDue = true
  :: result == BUSY -> me.ticket = arg
  :: result == RENEWED && me.valid > 0 -> me.valid = leftOf(FULL_LEASE)
  :: else -> me.valid = 0
  fi
}

#ifdef NO_TICKET_COMPARISON
#define isMyTicket(t) true
#else
#define isMyTicket(t) (t == me.ticket)
#endif
#ifdef NO_VALIDITY_FROM_SENDING
#define pushedValidity SHORT_LEASE
#else
#define pushedValidity leftOf(SHORT_LEASE)
#endif
#ifdef NO_VALIDITY_IN_PASS
#define mayPass true
#else
#define mayPass (me.valid > 0)
#endif

/* A push that the client keeps until its attempt is answered is one that stays in the channel. */
#define hasPush(c) (len(pushes[c]) > 0 && !(client[c].state == WAITING && client[c].isAsking))

inline takePush() {
  if
  :: me.state == WAITING && first == me.id && isMyTicket(arg) ->
    if
    :: pushedValidity > 0 -> enter(pushedValidity)
    :: else
    fi;
    ask() /* A renewal if it has entered, and otherwise the confirming attempt. */
  :: else
  fi
}

proctype Process(byte c) provided (isInBounds) {
  do
  :: d_step { me.state == IDLE && hasNextCall -> call() }
  :: d_step { mustAsk(c) -> ask() }
  :: d_step { len(answers[c]) > 0 -> takeAnswer() }
  :: d_step { hasPush(c) -> pushes[c] ? first, arg; takePush() }

  /* A local pass. */
  :: d_step { me.state == INSIDE && hasNextCall && !me.isAsking && mayPass -> me.calls++; enter(me.valid) }
  /* It leaves or gives up, with or without a next waiter. */
  :: d_step { me.state == WAITING || me.state == INSIDE -> forget(); requests[c] ! RELEASE, me.id }
  :: d_step {
      (me.state == WAITING || me.state == INSIDE) && hasNextCall ->
      arg = me.id; forget(); call(); requests[c] ! RELEASE, arg
    }

  /* Any number of messages may be lost or repeated. */
  :: d_step { len(pushes[c]) > 0 -> pushes[c] ? _, _; isDisturbed = true }
  :: d_step { hasPush(c) -> pushes[c] ? <first, arg>; takePush() }
  :: d_step { me.isDue -> me.isDue = false; isDisturbed = true }
  :: d_step { mayAsk(c) && me.state == WAITING -> ask() }

#define fault faults++; isDisturbed = true; idle = 0
  :: d_step { faults < FAULTS && len(requests[c]) > 0 -> fault; requests[c] ? <op, arg>; strays ! op, arg }
  :: d_step { faults < FAULTS && !isDeaf[c] -> fault; isDeaf[c] = true }
  :: d_step { faults < FAULTS && me.state != DEAD -> fault; forget(); me.state = DEAD }
  od
}

/* ---- Time, stray copies and the outsider ---- */

#define isQuiet(c) (len(requests[c]) == 0 && len(answers[c]) == 0 && !hasPush(c) && !mustAsk(c))
#define isSettled (isQuiet(0) && isQuiet(1) && !isPaused)
#define countDown(timer) timer = (timer > 0 -> timer - 1 : 0)

inline tick() {
  countDown(lease);
  holder = (lease > 0 -> holder : NOBODY);
  countDown(outsiderValid);
  for (each : 0 .. CLIENTS - 1) {
    countDown(alive[each]);
    countDown(client[each].valid);
    client[each].age = (client[each].age < FULL_LEASE && (client[each].state == WAITING || holds(each)) -> client[each].age + 1 : (client[each].state == WAITING -> FULL_LEASE : 0))
  }
  skip
}

proctype World() provided (isInBounds) {
  do
  /* Time passes while something is still to be done: a message is late, or a process has stalled. */
  :: d_step { !isSettled && !isPaused -> isDisturbed = true; idle = 0; tick() }
  :: d_step {
      isSettled ->
      idle = (isWanted && !isInUse -> idle + 1 : 0);
      check(promptness, isDisturbed || idle == 0);
      check(progress, idle <= FULL_LEASE + SHORT_LEASE);
      tick()
    }
  :: d_step { len(strays) > 0 -> strays ? op, arg; idle = 0; runScript(false) }
  :: d_step {
      isPaused -> isPaused = false;
#ifndef NO_RETRY_AFTER_PAUSE
      publishZero(); skip
#endif
    }
  :: d_step {
      isOutsiderWaiting && holder == NOBODY ->
      check(exclusion, !isInUse);
      holder = OUTSIDER; lease = FULL_LEASE; outsiderValid = FULL_LEASE; isOutsiderWaiting = false; idle = 0
    }
  :: d_step { holder == OUTSIDER -> free(); outsiderValid = 0; publishZero(); skip }
  od
}

init {
  atomic {
#ifdef WITH_OUTSIDER
    isOutsiderWaiting = true;
#endif
    run Connection(0); run Connection(1); run Process(0); run Process(1); run World()
  }
}
