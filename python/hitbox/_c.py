"""The C API as ctypes sees it, under its C names. A test holds all of it to the headers."""

import ctypes
import os
from ctypes import POINTER, Structure
from ctypes import c_bool, c_char, c_char_p, c_double, c_float, c_int, c_int64, c_size_t
from ctypes import c_uint8, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

HB_MAX_EXTENT = 16384
HB_MAX_VERTICES = 16
HB_MAX_FILTER_ROLES = 8
HB_MAX_SWARM_SHAPES = 65536
HB_MAX_RULES = 64
HB_NO_BULLET = 0xFFFFFFFF
HB_ERR_ARGUMENT, HB_ERR_LIMIT, HB_ERR_MEMORY, HB_ERR_FORMAT, HB_ERR_STALE = 1, 2, 3, 4, 5
HB_SHAPE_INVALID, HB_SHAPE_POINT, HB_SHAPE_BOX, HB_SHAPE_CIRCLE = 0, 1, 2, 3
HB_SHAPE_CAPSULE, HB_SHAPE_POLYGON, HB_SHAPE_MASK = 4, 5, 6
HB_BEGIN, HB_STAY, HB_END = 1, 2, 3


def _struct(name: str, /, **fields: Any) -> Any:
    # With no __dict__, a misspelt field is an error and not a new attribute.
    return type(name, (Structure,), {"_fields_": list(fields.items()), "__slots__": ()})


hb_error = _struct("hb_error", status=c_int, message=c_char * 508)
hb_allocator = _struct("hb_allocator", allocate=c_void_p, release=c_void_p, context=c_void_p)
hb_vec2 = _struct("hb_vec2", x=c_float, y=c_float)
hb_mask_options = _struct(
    "hb_mask_options", alpha_threshold=c_uint8, use_key=c_bool, key=c_uint32, stride=c_size_t,
    allocator=hb_allocator, reserved=c_uint64 * 4)
hb_pixel_box = _struct("hb_pixel_box", x0=c_int, y0=c_int, x1=c_int, y1=c_int)
hb_pose = _struct("hb_pose", angle=c_float, scale=c_float, flip_x=c_bool, flip_y=c_bool)
hb_shape = _struct(
    "hb_shape", type=c_int, count=c_int, radius=c_float, mask=c_void_p,
    points=hb_vec2 * HB_MAX_VERTICES)
hb_impact = _struct(
    "hb_impact", time=c_float, point=hb_vec2, normal=hb_vec2, started_inside=c_bool)
hb_penetration = _struct("hb_penetration", point=hb_vec2, normal=hb_vec2, push=hb_vec2)

hb_part = _struct("hb_part", role=c_char_p, shape=hb_shape)
hb_frame = _struct(
    "hb_frame", parts=POINTER(hb_part), part_count=c_int, width=c_int, height=c_int,
    origin=hb_vec2, ms=c_float, reserved=c_uint64)
hb_clip = _struct(
    "hb_clip", name=c_char_p, frames=POINTER(c_int), frame_count=c_int, loops=c_bool,
    loop_start=c_int, reserved=c_uint64)
hb_kind = _struct(
    "hb_kind", name=c_char_p, frames=POINTER(hb_frame), frame_count=c_int, clips=POINTER(hb_clip),
    clip_count=c_int, reserved=c_uint64)

hb_bullets = _struct(
    "hb_bullets", x=c_void_p, y=c_void_p, count=c_size_t, stride=c_size_t, shape=c_void_p,
    shape_size=c_size_t, shape_stride=c_size_t, previous_x=c_void_p, previous_y=c_void_p,
    first_hit_only=c_bool, angle=c_void_p, reserved=c_uint64 * 3)
hb_target = _struct(
    "hb_target", shape=POINTER(hb_shape), at=hb_vec2, previous=hb_vec2, moved=c_bool)
hb_hit = _struct("hb_hit", bullet=c_uint32, target=c_uint32, time=c_float)
hb_hits = _struct(
    "hb_hits", items=c_void_p, capacity=c_size_t, count=c_size_t, more=c_bool,
    skipped_bullets=c_size_t, skipped_targets=c_size_t, resume=c_uint64 * 2)

hb_rule = _struct(
    "hb_rule", a=c_char_p, b=c_char_p, once=c_bool, friendly=c_bool, no_stay=c_bool, stops=c_bool,
    wants_point=c_bool, wants_push=c_bool, optional=c_bool, yields_to=c_uint64,
    again=c_int, each=c_bool, horizontal_push=c_bool, reserved=c_uint64 * 1)
hb_side = _struct("hb_side", actor=c_uint64, user=c_uint64, part=c_int, bullet=c_uint32)
hb_event = _struct(
    "hb_event", type=c_int, rule=c_int, a=hb_side, b=hb_side, time=c_float, point=hb_vec2,
    normal=hb_vec2, push=hb_vec2, swarm=c_int, layer=c_int, cell_x=c_int, cell_y=c_int,
    swarm_b=c_int)
hb_events = _struct("hb_events", items=POINTER(hb_event), count=c_size_t, skipped_bullets=c_size_t)
hb_bullet_type = _struct("hb_bullet_type", kind=c_char_p, frame=c_int, pose=hb_pose)
hb_world_swarm_options = _struct(
    "hb_world_swarm_options", types=POINTER(hb_bullet_type), type_count=c_size_t, team=c_int,
    user=c_uint64, meets_bullets=c_bool, reserved=c_uint64 * 3)
hb_actor_options = _struct(
    "hb_actor_options", kind=c_char_p, frame=c_int, at=hb_vec2, pose=hb_pose, team=c_int,
    user=c_uint64, sweep=c_bool, disabled=c_bool, reserved=c_uint64 * 4)
hb_filter = _struct(
    "hb_filter", roles=c_char_p * HB_MAX_FILTER_ROLES, team=c_int, ignore=c_uint64, any=c_bool,
    reserved=c_uint64 * 1, first=c_bool, optional=c_bool)
hb_found = _struct(
    "hb_found", actor=c_uint64, user=c_uint64, role=c_char_p, part=c_int, layer=c_int,
    cell_x=c_int, cell_y=c_int, time=c_float, point=hb_vec2, normal=hb_vec2)
hb_move_options = _struct(
    "hb_move_options", solid_roles=c_uint32, one_way_roles=c_uint32, drop_through=c_bool,
    top_down=c_bool, max_slope=c_float, step_height=c_float, reserved=c_uint64 * 4)
hb_moved = _struct(
    "hb_moved", at=hb_vec2, on_floor=c_bool, on_wall=c_bool, on_ceiling=c_bool, pushed_out=c_bool,
    stuck=c_bool, floor_normal=hb_vec2, wall_normal=hb_vec2)

_path = os.environ.get("HITBOX_LIBRARY") or str(
    Path(__file__).with_name("libhitbox.dll" if os.name == "nt" else "libhitbox.so"))
try:
    # PyDLL keeps the interpreter's lock: most calls take less time than giving it up would.
    _library = ctypes.PyDLL(_path)
except OSError as error:
    raise ImportError(
        f"cannot load hitbox's library ({error}); install the package with pip, or set "
        "HITBOX_LIBRARY to the path of libhitbox.so") from None


def _bind(name: str, result: Any, *arguments: Any) -> Any:
    function = _library[name]
    function.restype, function.argtypes = result, arguments
    return function


def _fallible(name: str, *arguments: Any) -> Any:
    return _bind(name, c_int, *arguments, POINTER(hb_error))


_object, _out, _actor = c_void_p, POINTER(c_void_p), c_uint64
_shape, _size = POINTER(hb_shape), POINTER(c_size_t)
_two_masks = (_object, _object, c_int, c_int)
_volley = (_object, POINTER(hb_bullets), POINTER(hb_target), c_size_t)
_listing = (POINTER(hb_filter), POINTER(hb_found), c_size_t, _size)

hb_version = _bind("hb_version", c_char_p)
hb_kernel_set = _bind("hb_kernel_set", c_char_p)

hb_mask_from_rgba = _fallible(
    "hb_mask_from_rgba", c_void_p, c_int, c_int, POINTER(hb_mask_options), _out)
hb_mask_transform = _fallible("hb_mask_transform", _object, hb_pose, _out)
hb_mask_grow = _fallible("hb_mask_grow", _object, c_int, _out)
hb_mask_shrink = _fallible("hb_mask_shrink", _object, c_int, _out)
hb_mask_destroy = _bind("hb_mask_destroy", None, _object)
hb_mask_width = _bind("hb_mask_width", c_int, _object)
hb_mask_height = _bind("hb_mask_height", c_int, _object)
hb_mask_area = _bind("hb_mask_area", c_int64, _object)
hb_mask_bounds = _bind("hb_mask_bounds", hb_pixel_box, _object)
hb_mask_get = _bind("hb_mask_get", c_bool, _object, c_int, c_int)
hb_mask_overlap_area = _bind("hb_mask_overlap_area", c_int64, *_two_masks)
hb_mask_overlap_first = _bind(
    "hb_mask_overlap_first", c_bool, *_two_masks, POINTER(c_int), POINTER(c_int))

hb_point = _bind("hb_point", hb_shape, c_float, c_float)
hb_box = _bind("hb_box", hb_shape, *[c_float] * 4)
hb_box_inclusive = _bind("hb_box_inclusive", hb_shape, *[c_int] * 4)
hb_circle = _bind("hb_circle", hb_shape, *[c_float] * 3)
hb_capsule = _bind("hb_capsule", hb_shape, *[c_float] * 5)
hb_polygon = _bind("hb_polygon", hb_shape, POINTER(hb_vec2), c_int)
hb_pixels = _bind("hb_pixels", hb_shape, _object, c_int, c_int)
hb_shape_pose = _fallible("hb_shape_pose", _shape, hb_pose, _shape, _out)
hb_shape_bounds = _bind("hb_shape_bounds", c_bool, _shape, POINTER(hb_vec2), POINTER(hb_vec2))
hb_overlap = _bind("hb_overlap", c_bool, _shape, hb_vec2, _shape, hb_vec2)
hb_sweep = _bind("hb_sweep", c_bool, *[_shape, hb_vec2, hb_vec2] * 2, POINTER(hb_impact))
hb_ray = _bind("hb_ray", c_bool, hb_vec2, hb_vec2, _shape, hb_vec2, POINTER(hb_impact))
hb_penetrate = _bind("hb_penetrate", c_bool, *[_shape, hb_vec2] * 2, POINTER(hb_penetration))

hb_table_create = _fallible("hb_table_create", POINTER(hb_kind), c_int, c_void_p, _out)
hb_table_load = _fallible("hb_table_load", c_void_p, c_size_t, c_void_p, _out)
hb_table_save = _fallible("hb_table_save", _object, c_void_p, c_size_t, _size)
hb_table_destroy = _bind("hb_table_destroy", None, _object)
hb_table_kind_count = _bind("hb_table_kind_count", c_int, _object)
hb_table_role_count = _bind("hb_table_role_count", c_int, _object)
hb_table_kind = _bind("hb_table_kind", POINTER(hb_kind), _object, c_int)
hb_table_role = _bind("hb_table_role", c_char_p, _object, c_int)
hb_table_find_clip = _bind("hb_table_find_clip", c_int, _object, c_int, c_char_p)
hb_table_clip_frame = _bind("hb_table_clip_frame", c_int, _object, c_int, c_int, c_double)

hb_swarm_create = _fallible("hb_swarm_create", _shape, c_size_t, c_void_p, _out)
hb_swarm_destroy = _bind("hb_swarm_destroy", None, _object)
hb_swarm_test = _fallible("hb_swarm_test", *_volley, POINTER(hb_hits))

hb_world_create = _fallible("hb_world_create", _object, POINTER(hb_rule), c_int, c_void_p, _out)
hb_world_destroy = _bind("hb_world_destroy", None, _object)
hb_world_set_table = _fallible("hb_world_set_table", _object, _object)
hb_world_step = _fallible("hb_world_step", _object, POINTER(hb_events))
hb_world_add_swarm = _fallible(
    "hb_world_add_swarm", _object, POINTER(hb_world_swarm_options), POINTER(c_int))
hb_world_set_bullets = _fallible(
    "hb_world_set_bullets", _object, c_int, POINTER(hb_bullets), c_void_p)
hb_world_snapshot = _fallible("hb_world_snapshot", _object, c_void_p, c_size_t, _size)
hb_world_restore = _fallible("hb_world_restore", _object, c_void_p, c_size_t)
hb_world_hash = _bind("hb_world_hash", c_uint64, _object)
hb_world_overlap = _fallible("hb_world_overlap", _object, _shape, hb_vec2, *_listing)
hb_world_sweep = _fallible("hb_world_sweep", _object, _shape, hb_vec2, hb_vec2, *_listing)
hb_world_ray = _fallible("hb_world_ray", _object, hb_vec2, hb_vec2, *_listing)

hb_actor_create = _fallible("hb_actor_create", _object, POINTER(hb_actor_options), POINTER(_actor))
hb_actor_remove = _fallible("hb_actor_remove", _object, _actor)
hb_actor_exists = _bind("hb_actor_exists", c_bool, _object, _actor)
hb_actor_get = _fallible("hb_actor_get", _object, _actor, POINTER(hb_actor_options))
hb_actor_set = _fallible("hb_actor_set", _object, _actor, POINTER(hb_actor_options))
hb_actor_set_position = _fallible("hb_actor_set_position", _object, _actor, hb_vec2)
hb_actor_set_positions = _fallible(
    "hb_actor_set_positions", _object, c_void_p, c_void_p, c_void_p, c_size_t, c_size_t)
hb_actor_teleport = _fallible("hb_actor_teleport", _object, _actor, hb_vec2)
hb_actor_set_frame = _fallible("hb_actor_set_frame", _object, _actor, c_int)
hb_actor_set_pose = _fallible("hb_actor_set_pose", _object, _actor, hb_pose)
hb_actor_enable = _fallible("hb_actor_enable", _object, _actor, c_char_p, c_bool)
hb_actor_rearm = _fallible("hb_actor_rearm", _object, _actor)
hb_actor_overlap = _fallible("hb_actor_overlap", _object, _actor, hb_vec2, *_listing)
hb_actor_move = _fallible(
    "hb_actor_move", _object, _actor, c_char_p, hb_vec2, POINTER(hb_filter),
    POINTER(hb_move_options), POINTER(hb_moved))
