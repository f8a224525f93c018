/* Queue and SizedQueue: an Array, and a list of waiters for each end. */
#include "core/thread/thread.h"

typedef struct {
  Data data;
  Value items; /* False until it is initialized. */
  Value consumers, producers;
  int64_t capacity;
  bool is_closed;
} Queue;

static void trace_queue(void *cell) {
  const Queue *queue = cell;
  heap_mark(queue->items);
  heap_mark(queue->consumers);
  heap_mark(queue->producers);
}

static const DataType queue_type = {.name = "queue", .trace = trace_queue};
static Class *closed_queue_error;

static Value queue_allocate(Class *class) {
  Queue *queue = data_allocate(class, &queue_type, sizeof(Queue));
  queue->consumers = array_new();
  queue->producers = array_new();
  return (Value)queue;
}

static Queue *queue_of(Value self) {
  if (!((Queue *)self)->items) raise_error(classes.type_error, "%s not initialized", inspect_text(self));
  return (Queue *)self;
}

static Value set_up(Value self, Value items, int64_t capacity) {
  Queue *queue = (Queue *)self;
  value_store(queue, &queue->items, items);
  queue->capacity = capacity;
  return self;
}

static Value queue_initialize(Value self, Args args, UNUSED Block block) {
  if (!args.count) return set_up(self, array_new(), INT64_MAX);
  if (!responds_to(args.values[0], SYM("to_a"), true))
    raise_error(classes.type_error, "can't convert %s into Array", described_text(args.values[0]));
  return set_up(self, array_copy(convert_to(args.values[0], TYPE_ARRAY, "Array", SYM("to_a"))), INT64_MAX);
}

static int64_t capacity_from(Value size) {
  int64_t capacity = value_to_index(size);
  if (capacity <= 0) raise_error(classes.argument_error, "queue size must be positive");
  return capacity;
}

static Value sized_queue_initialize(Value self, Value size) { return set_up(self, array_new(), capacity_from(size)); }

typedef struct {
  bool refuses; /* To wait at all, by raising. */
  uint64_t deadline;
} Patience;

/* From `non_block = false, timeout: nil`, which follow `required` other arguments. */
static Patience patience_from(Args args, int required) {
  if (args.count == required && !args.keywords) return (Patience){false, NO_DEADLINE};
  Value timeout = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"timeout", NULL}, &timeout);
  if (args.count < required || args.count > required + 1) raise_arity(args.count, required, required + 1);
  if (timeout == VALUE_UNDEF) timeout = VALUE_NIL;
  bool refuses = value_is_truthy(args_at(args, required, VALUE_FALSE));
  if (refuses && !value_is_nil(timeout))
    raise_error(classes.argument_error, "can't set a timeout if non_block is enabled");
  return (Patience){refuses, deadline_from_limit(timeout)};
}

static Value queue_pop(Value self, Args args, UNUSED Block block) {
  Patience patience = patience_from(args, 0);
  Queue *queue = queue_of(self);
  while (!array_size(queue->items)) {
    if (patience.refuses) raise_error(classes.thread_error, "queue empty");
    if (queue->is_closed || deadline_has_passed(patience.deadline)) return VALUE_NIL;
    waiters_wait(queue->consumers, self, patience.deadline);
  }
  Value item = array_at(queue->items, 0);
  array_drop_front(queue->items, 1);
  if (array_size(queue->items) < queue->capacity) waiters_wake_one(queue->producers, self);
  return item;
}

static Value queue_push(Value self, Value item) {
  Queue *queue = queue_of(self);
  if (queue->is_closed) raise_error(closed_queue_error, "queue closed");
  array_push(queue->items, item);
  waiters_wake_one(queue->consumers, self);
  return self;
}

static Value sized_queue_push(Value self, Args args, UNUSED Block block) {
  Patience patience = patience_from(args, 1);
  Queue *queue = queue_of(self);
  while (array_size(queue->items) >= queue->capacity && !queue->is_closed) {
    if (patience.refuses) raise_error(classes.thread_error, "queue full");
    if (deadline_has_passed(patience.deadline)) return VALUE_NIL;
    waiters_wait(queue->producers, self, patience.deadline);
  }
  return queue_push(self, args.values[0]);
}

static Value queue_close(Value self) {
  Queue *queue = (Queue *)self;
  queue->is_closed = true;
  waiters_wake_all(queue->consumers, self);
  waiters_wake_all(queue->producers, self);
  return self;
}

static Value queue_clear(Value self) {
  array_clear(queue_of(self)->items);
  waiters_wake_all(queue_of(self)->producers, self);
  return self;
}

static Value sized_queue_set_max(Value self, Value size) {
  ((Queue *)self)->capacity = capacity_from(size);
  waiters_wake_all(((Queue *)self)->producers, self);
  return size;
}

static Value sized_queue_max(Value self) { return integer_from_int64(((Queue *)self)->capacity); }
static Value queue_is_closed(Value self) { return value_from_bool(((Queue *)self)->is_closed); }
static Value queue_is_empty(Value self) { return value_from_bool(!array_size(queue_of(self)->items)); }
static Value queue_size(Value self) { return value_from_int(array_size(queue_of(self)->items)); }
static Value queue_freeze(Value self) { raise_error(classes.type_error, "cannot freeze %s", inspect_text(self)); }
Value refuse_to_dump(Value self) { raise_error(classes.type_error, "can't dump %s", class_text(self)); }

static Value queue_num_waiting(Value self) {
  return value_from_int(waiters_count(((Queue *)self)->consumers) + waiters_count(((Queue *)self)->producers));
}

static const MethodDef queue_methods[] = {
    {"initialize", .fn = queue_initialize, .max = 1, .visibility = VISIBILITY_PRIVATE},
    {"push", .fn1 = queue_push},
    {"<<", .fn1 = queue_push},
    {"enq", .fn1 = queue_push},
    {"pop", .fn = queue_pop, .max = ARITY_UNLIMITED},
    {"shift", .fn = queue_pop, .max = ARITY_UNLIMITED},
    {"deq", .fn = queue_pop, .max = ARITY_UNLIMITED},
    {"close", .fn0 = queue_close},
    {"closed?", .fn0 = queue_is_closed},
    {"clear", .fn0 = queue_clear},
    {"empty?", .fn0 = queue_is_empty},
    {"length", .fn0 = queue_size},
    {"size", .fn0 = queue_size},
    {"num_waiting", .fn0 = queue_num_waiting},
    {"freeze", .fn0 = queue_freeze},
    {"marshal_dump", .fn0 = refuse_to_dump},
    {0},
};

static const MethodDef sized_queue_methods[] = {
    {"initialize", .fn1 = sized_queue_initialize, .visibility = VISIBILITY_PRIVATE},
    {"push", .fn = sized_queue_push, .max = ARITY_UNLIMITED},
    {"<<", .fn = sized_queue_push, .max = ARITY_UNLIMITED},
    {"enq", .fn = sized_queue_push, .max = ARITY_UNLIMITED},
    {"max", .fn0 = sized_queue_max},
    {"max=", .fn1 = sized_queue_set_max},
    {0},
};

void queue_init(void) {
  Class *queue = define_thread_class("Queue", classes.object, queue_allocate);
  define_methods(queue, queue_methods);
  method_add(method_new(METHOD_UNDEFINED, queue, SYM("initialize_copy"), VISIBILITY_PRIVATE));
  define_methods(define_thread_class("SizedQueue", queue, queue_allocate), sized_queue_methods);
  closed_queue_error = define_class(classes.object, "ClosedQueueError", classes.stop_iteration);
}
