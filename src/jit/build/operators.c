/* Operators: an arm for each fast path of vm/operators.h that the site has taken, then its ordinary sends. */
#include "vm/operators.h"

#include "jit/build/builder.h"

typedef struct {
  Opcode op;
  Node *x, *y, *z;
} Operation;

bool rely_on_builtin(Builder *b, Class *class, Symbol name) {
  Target *target = lookup_here(b, class, name);
  depend_on_target(b, target);
  return target->method && target->method->is_builtin && target->visibility == VISIBILITY_PUBLIC;
}

bool rely_on_operator(Builder *b, Opcode op, Class *class) {
  if (b->frame->code->is_core) return true;
  return rely_on_builtin(b, class, operator_name(op)) &&
         (!is_equality(op) || rely_on_builtin(b, class, operator_name(OP_EQUAL)));
}

bool rely_on_operator_everywhere(Builder *b, Opcode op) {
  Class *list[MOST_OPERATOR_CLASSES];
  operator_classes(op, list);
  for (Class **class = list; *class; class ++)
    if (!rely_on_operator(b, op, *class)) return false;
  return true;
}

Node *checked_arithmetic(Builder *b, IrOp op, Types types, Node *x, Node *y, Label *otherwise) {
  if (!otherwise) return emit_checked(b, IR_ADD_CHECKED + (op - IR_ADD), types, x, y, EXIT_OVERFLOW);
  branch(b, negate(make_test(b, IR_ADD_OVERFLOWS + (op - IR_ADD), IF_EQUAL, x, y)), otherwise, 0.9F);
  return emit(b, op, types, x, y);
}

static Node *without_tag(Builder *b, Node *fixnum) { return emit(b, IR_SUB, T_ANYTHING, fixnum, word(b, FIXNUM_TAG)); }
static Node *with_tag(Builder *b, Node *doubled) { return emit(b, IR_ADD, T_FIXNUM, doubled, word(b, FIXNUM_TAG)); }
static Node *setting_tag(Builder *b, Node *bits) { return emit(b, IR_OR, T_FIXNUM, bits, word(b, FIXNUM_TAG)); }

static Test comparison(Builder *b, Opcode op, IrOp test, Node *x, Node *y) {
  switch (op) {
  case OP_LESS: return make_test(b, test, IF_LESS, x, y);
  case OP_LESS_EQUAL: return make_test(b, test, IF_LESS_EQUAL, x, y);
  case OP_GREATER: return make_test(b, test, IF_LESS, y, x);
  case OP_GREATER_EQUAL: return make_test(b, test, IF_LESS_EQUAL, y, x);
  case OP_NOT_EQUAL: return negate(make_test(b, test, IF_EQUAL, x, y));
  default: return make_test(b, test, IF_EQUAL, x, y);
  }
}

static Node *divide(Builder *b, Opcode op, Node *x, Node *y, Label *otherwise) {
  Node *divisor = untag(b, y);
  if (node_is_constant(divisor) && divisor->imm > 0 && __builtin_popcountll((uint64_t)divisor->imm) == 1) {
    if (op == OP_MODULO) return emit(b, IR_AND, T_FIXNUM, x, constant(b, value_from_int(divisor->imm - 1)));
    return setting_tag(b, emit(b, IR_SAR, T_ANYTHING, x, word(b, __builtin_ctzll((uint64_t)divisor->imm))));
  }
  Test is_awkward = compare(b, IF_BELOW, emit(b, IR_ADD, T_ANYTHING, divisor, word(b, 1)), word(b, 2));
  divisor = check_value(b, negate(is_awkward), divisor, T_ANYTHING, otherwise, EXIT_RANGE);
  return tag(b, emit(b, op == OP_DIVIDE ? IR_FLOOR_DIV : IR_FLOOR_MOD, T_ANYTHING, untag(b, x), divisor));
}

static Node *shift(Builder *b, Opcode op, Node *x, Node *y, Label *otherwise) {
  Node *count = untag(b, y);
  check(b, compare(b, IF_BELOW, count, word(b, 63)), otherwise, EXIT_RANGE);
  if (op != OP_SHIFT_LEFT) {
    Node *shifted = setting_tag(b, emit(b, IR_SAR, T_ANYTHING, x, count));
    return op == OP_SHIFT_RIGHT ? shifted : emit(b, IR_AND, T_FIXNUM, shifted, constant(b, value_from_int(1)));
  }
  Node *doubled = without_tag(b, x);
  if (node_is_constant(count) && count->imm >= 0 && count->imm < 31)
    return with_tag(b,
                    checked_arithmetic(b, IR_MUL, T_ANYTHING, doubled, word(b, (int64_t)1 << count->imm), otherwise));
  Node *shifted = emit(b, IR_SHL, T_ANYTHING, doubled, count);
  check(b, compare(b, IF_EQUAL, emit(b, IR_SAR, T_ANYTHING, shifted, count), doubled), otherwise, EXIT_OVERFLOW);
  return with_tag(b, shifted);
}

static Node *on_fixnums(Builder *b, const Operation *operation, Label *otherwise) {
  Node *x = check_type(b, operation->x, T_FIXNUM, otherwise);
  Node *y = operation->y == operation->x ? x : check_type(b, operation->y, T_FIXNUM, otherwise);
  /* A result that does not fit is a send, so a site that has made none has had none. */
  Label *on_overflow = current_site(b)->seen & SEEN_SEND || !may_guess(b) ? otherwise : NULL;
  bool is_swapped = node_is_constant(x) && (operation->op == OP_ADD || operation->op == OP_MULTIPLY);
  Node *left = is_swapped ? y : x, *right = is_swapped ? x : y;
  switch (operation->op) {
  case OP_ADD: return checked_arithmetic(b, IR_ADD, T_FIXNUM, left, without_tag(b, right), on_overflow);
  case OP_SUBTRACT: return checked_arithmetic(b, IR_SUB, T_FIXNUM, x, without_tag(b, y), on_overflow);
  case OP_MULTIPLY:
    return with_tag(b, checked_arithmetic(b, IR_MUL, T_ANYTHING, without_tag(b, left), untag(b, right), on_overflow));
  case OP_DIVIDE:
  case OP_MODULO: return divide(b, operation->op, x, y, on_overflow);
  case OP_AND: return emit(b, IR_AND, T_FIXNUM, x, y);
  case OP_OR: return emit(b, IR_OR, T_FIXNUM, x, y);
  case OP_XOR: return emit(b, IR_XOR, T_FIXNUM, x, without_tag(b, y));
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT:
  case OP_GET_INDEX: return shift(b, operation->op, x, y, on_overflow);
  default: return boolean(b, comparison(b, operation->op, IR_COMPARE, x, y));
  }
}

static Node *on_doubles(Builder *b, Opcode op, Node *x, Node *y) {
  _Static_assert(IR_FDIV - IR_FADD == OP_DIVIDE - OP_ADD, "the four operations are in the same order");
  if (is_comparison(op)) return boolean(b, comparison(b, op, IR_COMPARE_DOUBLES, x, y));
  return box(b, emit(b, IR_FADD + (op - OP_ADD), T_ANYTHING, x, y));
}

static Node *fixnum_as_double(Builder *b, Opcode op, Node *value, Label *otherwise) {
  Node *integer = untag(b, check_type(b, value, T_FIXNUM, otherwise));
  if (is_comparison(op)) {
    Node *shifted = emit(b, IR_ADD, T_ANYTHING, integer, word(b, LARGEST_EXACT_DOUBLE));
    check(b, compare(b, IF_BELOW, shifted, word(b, 2 * LARGEST_EXACT_DOUBLE + 1)), otherwise, EXIT_RANGE);
  }
  return emit(b, IR_INT_TO_DOUBLE, T_ANYTHING, integer, NULL);
}

static Node *on_numbers(Builder *b, const Operation *operation, uint8_t path, Label *otherwise) {
  Opcode op = operation->op;
  Node *x = path == SEEN_FIXNUM_FLOAT ? fixnum_as_double(b, op, operation->x, otherwise)
                                      : check_double(b, operation->x, otherwise);
  Node *y = path == SEEN_FLOAT_FIXNUM ? fixnum_as_double(b, op, operation->y, otherwise)
                                      : check_double(b, operation->y, otherwise);
  return on_doubles(b, op, x, y);
}

static Node *item_anywhere(Builder *b, Node *array, Node *index) {
  Label counted = {0}, outside = {0}, done = {0}, from_start = {0};
  branch(b, compare(b, IF_LESS, index, word(b, 0)), &from_start, 0.5F);
  jump(b, &counted, emit(b, IR_ADD, T_ANYTHING, index, array_length(b, array)));
  reach(b, &from_start, NULL);
  index = reach(b, &counted, index);
  Node *item = array_item(b, check_index(b, array, index, &outside), index);
  jump(b, &done, item);
  reach(b, &outside, NULL);
  return reach(b, &done, constant(b, VALUE_NIL));
}

static Node *on_array(Builder *b, const Operation *operation, uint8_t path, Label *otherwise) {
  Node *array = check_class(b, operation->x, classes.array, otherwise);
  /* An append finds that a shared array has no room. */
  if (operation->op != OP_GET_INDEX)
    check_no_flags(b, array, operation->op == OP_SET_INDEX ? FLAG_FROZEN | ARRAY_SHARED : FLAG_FROZEN, otherwise);
  if (operation->op == OP_SHIFT_LEFT) {
    append_item(b, array, operation->y);
    return array;
  }
  Node *index = untag(b, check_type(b, operation->y, T_FIXNUM, otherwise));
  if (path == SEEN_ARRAY_OUTSIDE) return item_anywhere(b, array, index);
  Node *storage = check_index(b, array, index, otherwise);
  if (operation->op == OP_GET_INDEX) return array_item(b, storage, index);
  array_set_item(b, array, storage, index, operation->z);
  return array;
}

static Node *on_immediates(Builder *b, const Operation *operation, Label *otherwise) {
  Node *x = operation->x;
  if (operation->op == OP_TO_STRING) return check_object_type(b, x, TYPE_STRING, otherwise);
  Label immediate = {0};
  if (is_equality(operation->op)) {
    check_equal_only_to_itself(b, x, otherwise);
    if (operation->y->types & (T_HEAP | T_FLONUM)) {
      branch(b, is_type(b, x, T_FIXNUM), &immediate, 0.5F);
      check_equal_only_to_itself(b, operation->y, otherwise);
    }
    reach(b, &immediate, NULL);
    return boolean(b, comparison(b, operation->op, IR_COMPARE, x, operation->y));
  }
  branch(b, is_type(b, x, T_ALIGNED), &immediate, 0.5F);
  check(b, is_type(b, x, T_FALSE), otherwise, EXIT_TYPE);
  reach(b, &immediate, NULL);
  return boolean(b, operation->op == OP_NOT ? negate(is_truthy(b, x)) : is_type(b, x, T_NIL));
}

static Node *take_path(Builder *b, const Operation *operation, uint8_t path, Label *otherwise) {
  switch (path) {
  case SEEN_FIXNUMS: return on_fixnums(b, operation, otherwise);
  case SEEN_ARRAY:
  case SEEN_ARRAY_OUTSIDE: return on_array(b, operation, path, otherwise);
  case SEEN_IDENTITY: return on_immediates(b, operation, otherwise);
  default: return on_numbers(b, operation, path, otherwise);
  }
}

static bool is_still_builtin(Builder *b, Opcode op, uint8_t path) {
  if (op == OP_TO_STRING) return true;
  if (path & (SEEN_ARRAY | SEEN_ARRAY_OUTSIDE)) return rely_on_operator(b, op, classes.array);
  if (path != SEEN_IDENTITY)
    return rely_on_operator(b, op, path & (SEEN_FIXNUMS | SEEN_FIXNUM_FLOAT) ? classes.integer : classes.float_);
  return rely_on_operator_everywhere(b, op);
}

/* Feedback is shared by every place that a method is inlined, and here the types may rule some of it out. */
static bool is_possible(const Operation *operation, uint8_t path) {
  Types x = operation->x->types, y = operation->y ? operation->y->types : T_VALUE;
  switch (path) {
  case SEEN_FIXNUMS: return x & y & T_FIXNUM;
  case SEEN_FLOATS: return x & T_FLOAT && y & T_FLOAT;
  case SEEN_FIXNUM_FLOAT: return x & T_FIXNUM && y & T_FLOAT;
  case SEEN_FLOAT_FIXNUM: return x & T_FLOAT && y & T_FIXNUM;
  case SEEN_IDENTITY: return true;
  default: return x & T_ARRAY;
  }
}

static uint8_t paths_to_build(Builder *b, const Operation *operation) {
  uint8_t paths = current_site(b)->seen & ~SEEN_SEND;
  if (paths & SEEN_ARRAY_OUTSIDE) paths &= ~SEEN_ARRAY;
  for (uint8_t path = 1; path != SEEN_SEND; path <<= 1)
    if (paths & path && !(is_possible(operation, path) && is_still_builtin(b, operation->op, path))) paths &= ~path;
  return paths;
}

static Operation read_operation(const Builder *b) {
  const Instruction *instruction = current_instruction(b);
  Node **registers = register_slot(b, 0);
  if (instruction->op == OP_SET_INDEX)
    return (Operation){OP_SET_INDEX, registers[instruction->a], registers[instruction->b], registers[instruction->c]};
  return (Operation){instruction->op, registers[instruction->b],
                     op_info[instruction->op].c == ARG_SRC ? registers[instruction->c] : NULL, NULL};
}

/* The core library's operators must take their fast paths whatever has been redefined, and a String is never sent
 * `to_s`. */
static bool may_send_directly(const Builder *b, const Operation *operation) {
  if (operation->op == OP_TO_STRING) return !(operation->x->types & T_STRING) || current_site(b)->seen & SEEN_IDENTITY;
  return !b->frame->code->is_core || !(vm.redefined_operators & 1U << operation->op);
}

void build_operator(Builder *b) {
  const CallSite *site = current_site(b);
  if (exit_if_never_ran(b, site->seen)) return;
  Operation operation = read_operation(b);
  uint8_t paths = paths_to_build(b, &operation);
  bool sends = site->seen & SEEN_SEND && may_send_directly(b, &operation);
  bool is_general = !may_guess(b) || (site->seen & SEEN_SEND ? !sends || site->is_megamorphic : !paths);
  while (paths) {
    uint8_t path = paths & -paths;
    paths &= ~path;
    Label next = {0};
    finish(b, take_path(b, &operation, path, paths || sends || is_general ? &next : NULL));
    reach(b, &next, NULL);
    if (!b->block) return;
    operation = read_operation(b);
  }
  Node *nil = constant(b, VALUE_NIL), *arguments[] = {operation.y ? operation.y : nil, operation.z ? operation.z : nil};
  if (sends) build_sends(b, &(Call){operation.x, nil, arguments, .count = current_call(b)->argument_count}, is_general);
  if (!b->block) return;
  finish(b, CALL_C(b, runtime_operator, cell(b, b->frame->routine), word(b, b->frame->pc), operation.x, arguments[0],
                   arguments[1], *register_slot(b, 0)));
}
