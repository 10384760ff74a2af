"""Generated from the headers by: make generate"""

from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_float, c_int, c_int32, c_int64
from ctypes import c_size_t, c_uint8, c_uint32, c_uint64, c_void_p

from ._library import bind as _bind
from ._library import struct as _struct

HB_GRID = 256
HB_MAX_POSITION = 2097152
HB_MAX_EXTENT = 16384
HB_OK = 0
HB_ERR_ARGUMENT = 1
HB_ERR_LIMIT = 2
HB_ERR_MEMORY = 3
HB_ERR_FORMAT = 4
HB_ERR_STALE = 5
HB_ERR_IO = 6
HB_ERR_USAGE = 7
HB_MAX_VERTICES = 16
HB_SHAPE_INVALID = 0
HB_SHAPE_POINT = 1
HB_SHAPE_BOX = 2
HB_SHAPE_CIRCLE = 3
HB_SHAPE_CAPSULE = 4
HB_SHAPE_POLYGON = 5
HB_SHAPE_MASK = 6
HB_MAX_ACTORS = 16777216
HB_MAX_ANCESTORS = 64
HB_MAX_SWARM_SHAPES = 65536
HB_MAX_SWARM_TARGETS = 16777216
HB_MAX_TURNED_REACH = 4096
HB_MAX_PAIR_OFFSETS = 67108864
HB_MAX_NAME = 255
HB_MAX_PROPERTIES = 256
HB_MAX_TEXT = 65535
HB_MAX_DATA_BYTES = 268435456
HB_PROPERTY_NUMBER = 0
HB_PROPERTY_TEXT = 1
HB_PROPERTY_BOOL = 2
HB_MAX_ROLES = 32
HB_MAX_FRAME_PARTS = 65535
HB_MAX_TABLE_ITEMS = 4194304
HB_MAX_FRAME_MS = 3600000
HB_MAX_TILES = 1048576
HB_MAX_MAP_LAYERS = 1024
HB_MAX_MAP_OBJECTS = 1048576
HB_MAX_MAP_CELLS = 536870912
HB_CELL_FLIP_X = 2147483648
HB_CELL_FLIP_Y = 1073741824
HB_CELL_TRANSPOSE = 536870912
HB_CELL_TILE = 268435455
HB_MAX_CARVE = 4096
HB_MAX_NORMAL_RADIUS = 32
HB_FILL_LAYER = 1024
HB_FILL_SIDE = 32
HB_MAX_RULES = 64
HB_MAX_WORKERS = 64
HB_MAX_AGAIN = 16777216
HB_BEGIN = 1
HB_STAY = 2
HB_END = 3
HB_NO_BULLET = 4294967295
HB_MAP_ACTOR = 4311744512
HB_MAX_FILTER_ROLES = 8
HB_MAX_MAP_ENTITIES = 1048576
HB_MAX_MAP_POINTS = 4194304
HB_LABEL_MAP = 0
HB_LABEL_TILE = 1
HB_LABEL_LAYER = 2
HB_LABEL_ENTITY_LAYER = 3
HB_LABEL_ENTITY = 4
HB_MAX_RIG_PARTS = 64
HB_MAX_RIG_BONES = 4096
HB_MAX_RIG_EXTENT = 1000000
HB_MAX_STAGE_POSITION = 1000000000
HB_MAX_STAGE_BODIES = 65536
HB_MAX_STAGE_TICKS = 4096
HB_SOLID_SPHERE = 0
HB_SOLID_CAPSULE = 1
HB_SOLID_BOX = 2
HB_MATRIX_COLUMNS_4X4 = 0
HB_MATRIX_COLUMNS_3X4 = 1
HB_MATRIX_ROWS_4X4 = 2
HB_MATRIX_ROWS_3X4 = 3

hb_error = _struct(
    "hb_error", status=c_int, message=c_char * 508)
hb_allocator = _struct(
    "hb_allocator", allocate=c_void_p, release=c_void_p, context=c_void_p)
hb_vec2 = _struct(
    "hb_vec2", x=c_float, y=c_float)
hb_mask_options = _struct(
    "hb_mask_options", alpha_threshold=c_uint8, use_key=c_bool, key=c_uint32, stride=c_size_t,
    allocator=hb_allocator, reserved=c_uint64 * 4)
hb_pixel_box = _struct(
    "hb_pixel_box", x0=c_int, y0=c_int, x1=c_int, y1=c_int)
hb_pose = _struct(
    "hb_pose", angle=c_float, scale=c_float, flip_x=c_bool, flip_y=c_bool)
hb_shape = _struct(
    "hb_shape", type=c_int, count=c_int, radius=c_float, mask=c_void_p, points=hb_vec2 * 16)
hb_actor_options = _struct(
    "hb_actor_options", kind=c_char_p, frame=c_int, at=hb_vec2, pose=hb_pose, team=c_int,
    user=c_uint64, sweep=c_bool, disabled=c_bool, reserved=c_uint64 * 2, stretch=hb_vec2,
    turn=c_bool, reserved_bytes=c_uint8 * 7)
hb_move_options = _struct(
    "hb_move_options", solid_roles=c_uint32, one_way_roles=c_uint32, drop_through=c_bool,
    top_down=c_bool, max_slope=c_float, step_height=c_float, reserved=c_uint64 * 3,
    corner_correction=c_float, max_push=c_float)
hb_moved = _struct(
    "hb_moved", at=hb_vec2, on_floor=c_bool, on_wall=c_bool, on_ceiling=c_bool, pushed_out=c_bool,
    stuck=c_bool, floor_normal=hb_vec2, wall_normal=hb_vec2)
hb_swarm_options = _struct(
    "hb_swarm_options", cache_bytes=c_size_t, allocator=hb_allocator, reserved=c_uint64 * 4)
hb_bullets = _struct(
    "hb_bullets", x=c_void_p, y=c_void_p, count=c_size_t, stride=c_size_t, shape=c_void_p,
    shape_size=c_size_t, shape_stride=c_size_t, previous_x=c_void_p, previous_y=c_void_p,
    first_hit_only=c_bool, angle=c_void_p, reserved=c_uint64 * 3)
hb_target = _struct(
    "hb_target", shape=POINTER(hb_shape), at=hb_vec2, previous=hb_vec2, moved=c_bool)
hb_hit = _struct(
    "hb_hit", bullet=c_uint32, target=c_uint32, time=c_float)
hb_hits = _struct(
    "hb_hits", items=POINTER(hb_hit), capacity=c_size_t, count=c_size_t, more=c_bool,
    skipped_bullets=c_size_t, skipped_targets=c_size_t, resume=c_uint64 * 2)
hb_pair = _struct(
    "hb_pair", x0=c_int32, y0=c_int32, width=c_uint32, height=c_uint32)
hb_impact = _struct(
    "hb_impact", time=c_float, point=hb_vec2, normal=hb_vec2, started_inside=c_bool)
hb_penetration = _struct(
    "hb_penetration", point=hb_vec2, normal=hb_vec2, push=hb_vec2)
hb_property = _struct(
    "hb_property", key=c_char_p, type=c_int, number=c_double, text=c_char_p)
hb_data = _struct(
    "hb_data", properties=POINTER(hb_property), count=c_int)
hb_part = _struct(
    "hb_part", role=c_char_p, shape=hb_shape)
hb_frame = _struct(
    "hb_frame", parts=POINTER(hb_part), part_count=c_int, width=c_int, height=c_int, origin=hb_vec2,
    ms=c_float, reserved=c_uint64)
hb_clip = _struct(
    "hb_clip", name=c_char_p, frames=POINTER(c_int), frame_count=c_int, loops=c_bool,
    loop_start=c_int, reserved=c_uint64)
hb_kind = _struct(
    "hb_kind", name=c_char_p, frames=POINTER(hb_frame), frame_count=c_int, clips=POINTER(hb_clip),
    clip_count=c_int, reserved=c_uint64)
hb_label = _struct(
    "hb_label", name=c_char_p, data=hb_data)
hb_frame_labels = _struct(
    "hb_frame_labels", frame=hb_label, parts=POINTER(hb_label))
hb_kind_labels = _struct(
    "hb_kind_labels", data=hb_data, frames=POINTER(hb_frame_labels), clips=POINTER(hb_data))
hb_table_options = _struct(
    "hb_table_options", allocator=hb_allocator, reserved=c_uint64 * 3,
    labels=POINTER(hb_kind_labels))
hb_part_info = _struct(
    "hb_part_info", name=c_char_p, data=hb_data, role=c_int, number_in_role=c_int)
hb_playhead = _struct(
    "hb_playhead", frame=c_int, step=c_int, finished=c_bool)
hb_tile = _struct(
    "hb_tile", parts=POINTER(hb_part), part_count=c_int, width=c_int, height=c_int, offset_x=c_int,
    offset_y=c_int, reserved=c_uint64)
hb_cell_block = _struct(
    "hb_cell_block", x=c_int, y=c_int, width=c_int, height=c_int, cells=POINTER(c_uint32))
hb_tile_layer = _struct(
    "hb_tile_layer", name=c_char_p, offset_x=c_int, offset_y=c_int, blocks=POINTER(hb_cell_block),
    block_count=c_int, reserved=c_uint64)
hb_map_object = _struct(
    "hb_map_object", part=hb_part, at=hb_vec2)
hb_map_desc = _struct(
    "hb_map_desc", cell_width=c_int, cell_height=c_int, tiles=POINTER(hb_tile), tile_count=c_int,
    layers=POINTER(hb_tile_layer), layer_count=c_int, objects=POINTER(hb_map_object),
    object_count=c_int, reserved=c_uint64 * 4)
hb_map_label = _struct(
    "hb_map_label", id=c_int, name=c_char_p, class_name=c_char_p, data=hb_data)
hb_map_entity = _struct(
    "hb_map_entity", label=hb_map_label, layer=c_int, at=hb_vec2, size=hb_vec2, angle=c_float,
    tile=c_uint32, points=POINTER(hb_vec2), point_count=c_int, first_object=c_int,
    object_count=c_int, reserved=c_uint64 * 2)
hb_map_metadata = _struct(
    "hb_map_metadata", map=hb_map_label, tiles=POINTER(hb_map_label), layers=POINTER(hb_map_label),
    entity_layers=POINTER(hb_map_label), entity_layer_count=c_int, entities=POINTER(hb_map_entity),
    entity_count=c_int, reserved=c_uint64 * 4)
hb_map_options = _struct(
    "hb_map_options", allocator=hb_allocator, reserved=c_uint64 * 3,
    metadata=POINTER(hb_map_metadata))
hb_map_part = _struct(
    "hb_map_part", layer=c_int, x=c_int, y=c_int, cell=c_uint32, part=c_int, role=c_int)
hb_map_hit = _struct(
    "hb_map_hit", part=hb_map_part, impact=hb_impact)
hb_surface = _struct(
    "hb_surface", actor=c_uint64, user=c_uint64, part=hb_map_part)
hb_walked = _struct(
    "hb_walked", moved=hb_moved, floor=hb_surface, wall=hb_surface, ceiling=hb_surface)
hb_map_info = _struct(
    "hb_map_info", cell_width=c_int, cell_height=c_int, tile_count=c_int, layer_count=c_int,
    object_count=c_int, role_count=c_int, bounds=hb_pixel_box)
hb_layer_info = _struct(
    "hb_layer_info", offset_x=c_int, offset_y=c_int, x=c_int, y=c_int, width=c_int, height=c_int)
hb_carve_options = _struct(
    "hb_carve_options", roles=c_uint32, objects=c_bool, reserved=c_uint64 * 4)
hb_rule = _struct(
    "hb_rule", a=c_char_p, b=c_char_p, once=c_bool, friendly=c_bool, no_stay=c_bool, stops=c_bool,
    wants_point=c_bool, wants_push=c_bool, optional=c_bool, yields_to=c_uint64, again=c_int,
    each=c_bool, horizontal_push=c_bool, reserved=c_uint64 * 1)
hb_tasks = _struct(
    "hb_tasks", run=c_void_p, context=c_void_p, workers=c_int)
hb_world_options = _struct(
    "hb_world_options", cache_bytes=c_size_t, map=c_void_p, tasks=hb_tasks, allocator=hb_allocator,
    reserved=c_uint64 * 4)
hb_side = _struct(
    "hb_side", actor=c_uint64, user=c_uint64, part=c_int, bullet=c_uint32)
hb_event = _struct(
    "hb_event", type=c_int, rule=c_int, a=hb_side, b=hb_side, time=c_float, point=hb_vec2,
    normal=hb_vec2, push=hb_vec2, swarm=c_int, layer=c_int, cell_x=c_int, cell_y=c_int,
    swarm_b=c_int)
hb_events = _struct(
    "hb_events", items=POINTER(hb_event), count=c_size_t, skipped_bullets=c_size_t)
hb_side_info = _struct(
    "hb_side_info", name=c_char_p, data=hb_data, kind=c_int, frame=c_int, number_in_role=c_int,
    entity=c_int, reserved=c_uint64 * 2)
hb_bullet_type = _struct(
    "hb_bullet_type", kind=c_char_p, frame=c_int, pose=hb_pose)
hb_world_swarm_options = _struct(
    "hb_world_swarm_options", types=POINTER(hb_bullet_type), type_count=c_size_t, team=c_int,
    user=c_uint64, meets_bullets=c_bool, reserved=c_uint64 * 3)
hb_filter = _struct(
    "hb_filter", roles=c_char_p * 8, team=c_int, ignore=c_uint64, any=c_bool, reserved=c_uint64 * 1,
    first=c_bool, optional=c_bool)
hb_found = _struct(
    "hb_found", actor=c_uint64, user=c_uint64, role=c_char_p, part=c_int, layer=c_int, cell_x=c_int,
    cell_y=c_int, time=c_float, point=hb_vec2, normal=hb_vec2)
hb_drawn = _struct(
    "hb_drawn", actor=c_uint64, swarm=c_int, bullet=c_uint32, role=c_char_p, part=c_int,
    shape=hb_shape, at=hb_vec2, touching=c_bool)
hb_draw_options = _struct(
    "hb_draw_options", shape=c_void_p, line=c_void_p, context=c_void_p, view_min=hb_vec2,
    view_max=hb_vec2, reserved=c_uint64 * 4)
hb_neighbour = _struct(
    "hb_neighbour", actor=c_uint64, user=c_uint64, at=hb_vec2, distance=c_float)
hb_nudge = _struct(
    "hb_nudge", actor=c_uint64, user=c_uint64, at=hb_vec2)
hb_nudges = _struct(
    "hb_nudges", items=POINTER(hb_nudge), count=c_size_t)
hb_arc = _struct(
    "hb_arc", radius=c_float, inner_radius=c_float, angle=c_float, spread=c_float,
    reserved=c_uint64 * 2)
hb_passenger = _struct(
    "hb_passenger", actor=c_uint64, user=c_uint64, at=hb_vec2, riding=c_bool, crushed=c_bool)
hb_passengers = _struct(
    "hb_passengers", items=POINTER(hb_passenger), count=c_size_t)
hb_vec3 = _struct(
    "hb_vec3", x=c_float, y=c_float, z=c_float)
hb_quat = _struct(
    "hb_quat", x=c_float, y=c_float, z=c_float, w=c_float)
hb_solid = _struct(
    "hb_solid", type=c_int, a=hb_vec3, b=hb_vec3, radius=c_float, half_size=hb_vec3,
    rotation=hb_quat)
hb_rig_part = _struct(
    "hb_rig_part", bone=c_int, zone=c_char_p, role=c_char_p, solid=hb_solid, reserved=c_uint64)
hb_rig_desc = _struct(
    "hb_rig_desc", parts=POINTER(hb_rig_part), part_count=c_int, bones=POINTER(c_char_p),
    bone_count=c_int, zones=POINTER(c_char_p), zone_count=c_int, reserved=c_uint64 * 2)
hb_rig_options = _struct(
    "hb_rig_options", allocator=hb_allocator, reserved=c_uint64 * 4)
hb_body = _struct(
    "hb_body", index=c_uint32, generation=c_uint32)
hb_stage_options = _struct(
    "hb_stage_options", history_ticks=c_int, teleport_distance=c_float, allocator=hb_allocator,
    reserved=c_uint64 * 4)
hb_bone_pose = _struct(
    "hb_bone_pose", matrices=c_void_p, count=c_int, layout=c_int, stride=c_size_t, teleport=c_bool,
    reserved=c_uint64 * 2)
hb_body_info = _struct(
    "hb_body_info", rig=c_void_p, team=c_int, alive=c_bool, posed=c_bool, min=hb_vec3, max=hb_vec3,
    reserved=c_uint64 * 2)
hb_ray3 = _struct(
    "hb_ray3", origin=hb_vec3, direction=hb_vec3, length=c_float, radius=c_float)
hb_capsule3 = _struct(
    "hb_capsule3", a=hb_vec3, b=hb_vec3, radius=c_float)
hb_stage_query = _struct(
    "hb_stage_query", rewind=c_bool, time=c_double, ignore=hb_body, ignore_team=c_int,
    role=c_char_p, best_zone=c_bool, every_part=c_bool, reserved=c_uint64 * 4)
hb_stage_hit = _struct(
    "hb_stage_hit", body=hb_body, rig=c_void_p, part=c_int, zone=c_int, distance=c_float,
    point=hb_vec3, normal=hb_vec3)

hb_version = _bind(
    "hb_version", c_char_p)
hb_kernel_set = _bind(
    "hb_kernel_set", c_char_p)
hb_mask_from_rgba = _bind(
    "hb_mask_from_rgba", c_int, c_void_p, c_int, c_int, POINTER(hb_mask_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_mask_from_bits = _bind(
    "hb_mask_from_bits", c_int, c_void_p, c_int, c_int, POINTER(hb_mask_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_mask_transform = _bind(
    "hb_mask_transform", c_int, c_void_p, hb_pose, POINTER(c_void_p), POINTER(hb_error))
hb_mask_grow = _bind(
    "hb_mask_grow", c_int, c_void_p, c_int, POINTER(c_void_p), POINTER(hb_error))
hb_mask_shrink = _bind(
    "hb_mask_shrink", c_int, c_void_p, c_int, POINTER(c_void_p), POINTER(hb_error))
hb_mask_destroy = _bind(
    "hb_mask_destroy", None, c_void_p)
hb_mask_width = _bind(
    "hb_mask_width", c_int, c_void_p)
hb_mask_height = _bind(
    "hb_mask_height", c_int, c_void_p)
hb_mask_area = _bind(
    "hb_mask_area", c_int64, c_void_p)
hb_mask_bounds = _bind(
    "hb_mask_bounds", hb_pixel_box, c_void_p)
hb_mask_get = _bind(
    "hb_mask_get", c_bool, c_void_p, c_int, c_int)
hb_mask_find_run = _bind(
    "hb_mask_find_run", c_bool, c_void_p, c_int, c_int, POINTER(c_int), POINTER(c_int))
hb_mask_overlap = _bind(
    "hb_mask_overlap", c_bool, c_void_p, c_void_p, c_int, c_int)
hb_mask_overlap_area = _bind(
    "hb_mask_overlap_area", c_int64, c_void_p, c_void_p, c_int, c_int)
hb_mask_overlap_first = _bind(
    "hb_mask_overlap_first", c_bool, c_void_p, c_void_p, c_int, c_int, POINTER(c_int),
    POINTER(c_int))
hb_point = _bind(
    "hb_point", hb_shape, c_float, c_float)
hb_box = _bind(
    "hb_box", hb_shape, c_float, c_float, c_float, c_float)
hb_box_inclusive = _bind(
    "hb_box_inclusive", hb_shape, c_int, c_int, c_int, c_int)
hb_circle = _bind(
    "hb_circle", hb_shape, c_float, c_float, c_float)
hb_capsule = _bind(
    "hb_capsule", hb_shape, c_float, c_float, c_float, c_float, c_float)
hb_polygon = _bind(
    "hb_polygon", hb_shape, POINTER(hb_vec2), c_int)
hb_pixels = _bind(
    "hb_pixels", hb_shape, c_void_p, c_int, c_int)
hb_shape_pose = _bind(
    "hb_shape_pose", c_int, POINTER(hb_shape), hb_pose, POINTER(hb_shape), POINTER(c_void_p),
    POINTER(hb_error))
hb_shape_bounds = _bind(
    "hb_shape_bounds", c_bool, POINTER(hb_shape), POINTER(hb_vec2), POINTER(hb_vec2))
hb_overlap = _bind(
    "hb_overlap", c_bool, POINTER(hb_shape), hb_vec2, POINTER(hb_shape), hb_vec2)
hb_actor_create = _bind(
    "hb_actor_create", c_int, c_void_p, POINTER(hb_actor_options), POINTER(c_uint64),
    POINTER(hb_error))
hb_actor_remove = _bind(
    "hb_actor_remove", c_int, c_void_p, c_uint64, POINTER(hb_error))
hb_actor_exists = _bind(
    "hb_actor_exists", c_bool, c_void_p, c_uint64)
hb_actor_get = _bind(
    "hb_actor_get", c_int, c_void_p, c_uint64, POINTER(hb_actor_options), POINTER(hb_error))
hb_actor_set = _bind(
    "hb_actor_set", c_int, c_void_p, c_uint64, POINTER(hb_actor_options), POINTER(hb_error))
hb_actor_set_position = _bind(
    "hb_actor_set_position", c_int, c_void_p, c_uint64, hb_vec2, POINTER(hb_error))
hb_actor_set_positions = _bind(
    "hb_actor_set_positions", c_int, c_void_p, c_void_p, c_void_p, c_void_p, c_size_t, c_size_t,
    POINTER(hb_error))
hb_actor_teleport = _bind(
    "hb_actor_teleport", c_int, c_void_p, c_uint64, hb_vec2, POINTER(hb_error))
hb_actor_set_frame = _bind(
    "hb_actor_set_frame", c_int, c_void_p, c_uint64, c_int, POINTER(hb_error))
hb_actor_set_pose = _bind(
    "hb_actor_set_pose", c_int, c_void_p, c_uint64, hb_pose, POINTER(hb_error))
hb_actor_set_poses = _bind(
    "hb_actor_set_poses", c_int, c_void_p, c_void_p, c_void_p, POINTER(hb_pose), c_size_t,
    POINTER(hb_error))
hb_actor_set_stretch = _bind(
    "hb_actor_set_stretch", c_int, c_void_p, c_uint64, c_float, c_float, POINTER(hb_error))
hb_actor_enable = _bind(
    "hb_actor_enable", c_int, c_void_p, c_uint64, c_char_p, c_bool, POINTER(hb_error))
hb_actor_is_enabled = _bind(
    "hb_actor_is_enabled", c_bool, c_void_p, c_uint64, c_char_p)
hb_actor_point = _bind(
    "hb_actor_point", c_int, c_void_p, c_uint64, c_char_p, POINTER(hb_vec2), POINTER(hb_error))
hb_actor_rearm = _bind(
    "hb_actor_rearm", c_int, c_void_p, c_uint64, POINTER(hb_error))
hb_actor_attach = _bind(
    "hb_actor_attach", c_int, c_void_p, c_uint64, c_uint64, c_float, c_float, POINTER(hb_error))
hb_actor_detach = _bind(
    "hb_actor_detach", c_int, c_void_p, c_uint64, POINTER(hb_error))
hb_actor_parent = _bind(
    "hb_actor_parent", c_uint64, c_void_p, c_uint64)
hb_swarm_create = _bind(
    "hb_swarm_create", c_int, POINTER(hb_shape), c_size_t, POINTER(hb_swarm_options),
    POINTER(c_void_p), POINTER(hb_error))
hb_swarm_destroy = _bind(
    "hb_swarm_destroy", None, c_void_p)
hb_swarm_test = _bind(
    "hb_swarm_test", c_int, c_void_p, POINTER(hb_bullets), POINTER(hb_target), c_size_t,
    POINTER(hb_hits), POINTER(hb_error))
hb_swarm_any = _bind(
    "hb_swarm_any", c_bool, c_void_p, POINTER(hb_bullets), POINTER(hb_target), c_size_t,
    POINTER(hb_hit))
hb_pair_create = _bind(
    "hb_pair_create", c_int, c_void_p, c_void_p, POINTER(POINTER(hb_pair)), POINTER(hb_error))
hb_pair_destroy = _bind(
    "hb_pair_destroy", None, POINTER(hb_pair))
hb_pair_overlap = _bind(
    "hb_pair_overlap", c_bool, POINTER(hb_pair), c_int, c_int)
hb_sweep = _bind(
    "hb_sweep", c_bool, POINTER(hb_shape), hb_vec2, hb_vec2, POINTER(hb_shape), hb_vec2, hb_vec2,
    POINTER(hb_impact))
hb_ray = _bind(
    "hb_ray", c_bool, hb_vec2, hb_vec2, POINTER(hb_shape), hb_vec2, POINTER(hb_impact))
hb_pair_sweep = _bind(
    "hb_pair_sweep", c_bool, POINTER(hb_pair), c_int, c_int, c_int, c_int, POINTER(c_float))
hb_penetrate = _bind(
    "hb_penetrate", c_bool, POINTER(hb_shape), hb_vec2, POINTER(hb_shape), hb_vec2,
    POINTER(hb_penetration))
hb_data_number = _bind(
    "hb_data_number", c_int, POINTER(hb_data), c_char_p, POINTER(c_double), POINTER(hb_error))
hb_data_text = _bind(
    "hb_data_text", c_int, POINTER(hb_data), c_char_p, POINTER(c_char_p), POINTER(hb_error))
hb_table_create = _bind(
    "hb_table_create", c_int, POINTER(hb_kind), c_int, POINTER(hb_table_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_table_load = _bind(
    "hb_table_load", c_int, c_void_p, c_size_t, POINTER(hb_table_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_table_save = _bind(
    "hb_table_save", c_int, c_void_p, c_void_p, c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_table_destroy = _bind(
    "hb_table_destroy", None, c_void_p)
hb_table_kind_count = _bind(
    "hb_table_kind_count", c_int, c_void_p)
hb_table_role_count = _bind(
    "hb_table_role_count", c_int, c_void_p)
hb_table_kind = _bind(
    "hb_table_kind", POINTER(hb_kind), c_void_p, c_int)
hb_table_role = _bind(
    "hb_table_role", c_char_p, c_void_p, c_int)
hb_table_labels = _bind(
    "hb_table_labels", POINTER(hb_kind_labels), c_void_p, c_int)
hb_table_find_kind = _bind(
    "hb_table_find_kind", c_int, c_void_p, c_char_p)
hb_table_find_role = _bind(
    "hb_table_find_role", c_int, c_void_p, c_char_p)
hb_table_find_clip = _bind(
    "hb_table_find_clip", c_int, c_void_p, c_int, c_char_p)
hb_table_get_part = _bind(
    "hb_table_get_part", c_bool, c_void_p, c_int, c_int, c_int, POINTER(hb_part_info))
hb_table_find_part = _bind(
    "hb_table_find_part", c_int, c_void_p, c_int, c_int, c_char_p)
hb_table_play = _bind(
    "hb_table_play", c_bool, c_void_p, c_int, c_int, c_int, c_int, POINTER(hb_playhead))
hb_table_clip_frame = _bind(
    "hb_table_clip_frame", c_int, c_void_p, c_int, c_int, c_double)
hb_map_create = _bind(
    "hb_map_create", c_int, POINTER(hb_map_desc), POINTER(hb_map_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_map_load = _bind(
    "hb_map_load", c_int, c_void_p, c_size_t, POINTER(hb_map_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_map_save = _bind(
    "hb_map_save", c_int, c_void_p, c_void_p, c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_map_destroy = _bind(
    "hb_map_destroy", None, c_void_p)
hb_map_get_info = _bind(
    "hb_map_get_info", hb_map_info, c_void_p)
hb_map_role = _bind(
    "hb_map_role", c_char_p, c_void_p, c_int)
hb_map_layer_name = _bind(
    "hb_map_layer_name", c_char_p, c_void_p, c_int)
hb_map_find_role = _bind(
    "hb_map_find_role", c_int, c_void_p, c_char_p)
hb_map_find_layer = _bind(
    "hb_map_find_layer", c_int, c_void_p, c_char_p)
hb_map_get_layer = _bind(
    "hb_map_get_layer", c_bool, c_void_p, c_int, POINTER(hb_layer_info))
hb_map_get = _bind(
    "hb_map_get", c_uint32, c_void_p, c_int, c_int, c_int)
hb_map_set = _bind(
    "hb_map_set", c_int, c_void_p, c_int, c_int, c_int, c_uint32, POINTER(hb_error))
hb_map_shape = _bind(
    "hb_map_shape", c_bool, c_void_p, POINTER(hb_map_part), POINTER(hb_shape), POINTER(hb_vec2))
hb_map_overlap = _bind(
    "hb_map_overlap", c_size_t, c_void_p, POINTER(hb_shape), hb_vec2, c_uint32,
    POINTER(hb_map_part), c_size_t)
hb_map_sweep_all = _bind(
    "hb_map_sweep_all", c_size_t, c_void_p, POINTER(hb_shape), hb_vec2, hb_vec2, c_uint32,
    POINTER(hb_map_hit), c_size_t)
hb_map_sweep = _bind(
    "hb_map_sweep", c_bool, c_void_p, POINTER(hb_shape), hb_vec2, hb_vec2, c_uint32,
    POINTER(hb_map_hit))
hb_map_ray = _bind(
    "hb_map_ray", c_bool, c_void_p, hb_vec2, hb_vec2, c_uint32, POINTER(hb_map_hit))
hb_map_test_bullets = _bind(
    "hb_map_test_bullets", c_int, c_void_p, c_void_p, POINTER(hb_bullets), c_uint32,
    POINTER(hb_hits), POINTER(hb_map_part), POINTER(hb_error))
hb_map_walk = _bind(
    "hb_map_walk", c_int, c_void_p, POINTER(hb_shape), c_float, c_float, c_float, c_float,
    POINTER(hb_move_options), POINTER(hb_walked), POINTER(hb_error))
hb_map_move = _bind(
    "hb_map_move", c_int, c_void_p, POINTER(hb_shape), hb_vec2, hb_vec2, POINTER(hb_move_options),
    POINTER(hb_moved), POINTER(hb_error))
hb_map_carve = _bind(
    "hb_map_carve", c_int, c_void_p, POINTER(hb_shape), c_float, c_float, POINTER(hb_carve_options),
    POINTER(hb_error))
hb_map_fill = _bind(
    "hb_map_fill", c_int, c_void_p, POINTER(hb_shape), c_float, c_float, c_char_p,
    POINTER(hb_error))
hb_map_normal = _bind(
    "hb_map_normal", c_bool, c_void_p, c_float, c_float, c_int, c_uint32, POINTER(hb_vec2))
hb_world_create = _bind(
    "hb_world_create", c_int, c_void_p, POINTER(hb_rule), c_int, POINTER(hb_world_options),
    POINTER(c_void_p), POINTER(hb_error))
hb_world_destroy = _bind(
    "hb_world_destroy", None, c_void_p)
hb_world_set_table = _bind(
    "hb_world_set_table", c_int, c_void_p, c_void_p, POINTER(hb_error))
hb_world_set_map = _bind(
    "hb_world_set_map", c_int, c_void_p, c_void_p, POINTER(hb_error))
hb_world_table = _bind(
    "hb_world_table", c_void_p, c_void_p)
hb_world_map = _bind(
    "hb_world_map", c_void_p, c_void_p)
hb_world_rule_count = _bind(
    "hb_world_rule_count", c_int, c_void_p)
hb_world_rule = _bind(
    "hb_world_rule", POINTER(hb_rule), c_void_p, c_int)
hb_world_actors = _bind(
    "hb_world_actors", c_size_t, c_void_p, POINTER(c_uint64), c_size_t)
hb_world_step = _bind(
    "hb_world_step", c_int, c_void_p, POINTER(hb_events), POINTER(hb_error))
hb_world_get_side = _bind(
    "hb_world_get_side", c_bool, c_void_p, POINTER(hb_event), POINTER(hb_side),
    POINTER(hb_side_info))
hb_world_set_routine = _bind(
    "hb_world_set_routine", c_int, c_void_p, c_char_p, c_void_p, c_void_p, POINTER(hb_error))
hb_world_add_swarm = _bind(
    "hb_world_add_swarm", c_int, c_void_p, POINTER(hb_world_swarm_options), POINTER(c_int),
    POINTER(hb_error))
hb_world_remove_swarm = _bind(
    "hb_world_remove_swarm", c_int, c_void_p, c_int, POINTER(hb_error))
hb_world_set_bullets = _bind(
    "hb_world_set_bullets", c_int, c_void_p, c_int, POINTER(hb_bullets), c_void_p,
    POINTER(hb_error))
hb_world_snapshot = _bind(
    "hb_world_snapshot", c_int, c_void_p, c_void_p, c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_world_restore = _bind(
    "hb_world_restore", c_int, c_void_p, c_void_p, c_size_t, POINTER(hb_error))
hb_world_hash = _bind(
    "hb_world_hash", c_uint64, c_void_p)
hb_world_share = _bind(
    "hb_world_share", c_int, c_void_p, POINTER(hb_error))
hb_world_overlap = _bind(
    "hb_world_overlap", c_int, c_void_p, POINTER(hb_shape), hb_vec2, POINTER(hb_filter),
    POINTER(hb_found), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_world_sweep = _bind(
    "hb_world_sweep", c_int, c_void_p, POINTER(hb_shape), hb_vec2, hb_vec2, POINTER(hb_filter),
    POINTER(hb_found), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_world_ray = _bind(
    "hb_world_ray", c_int, c_void_p, hb_vec2, hb_vec2, POINTER(hb_filter), POINTER(hb_found),
    c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_actor_overlap = _bind(
    "hb_actor_overlap", c_int, c_void_p, c_uint64, hb_vec2, POINTER(hb_filter), POINTER(hb_found),
    c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_actor_move = _bind(
    "hb_actor_move", c_int, c_void_p, c_uint64, c_char_p, hb_vec2, POINTER(hb_filter),
    POINTER(hb_move_options), POINTER(hb_moved), POINTER(hb_error))
hb_world_roles_touch = _bind(
    "hb_world_roles_touch", c_bool, c_void_p, c_char_p, c_char_p)
hb_world_touching = _bind(
    "hb_world_touching", c_size_t, c_void_p, POINTER(c_uint64), c_size_t)
hb_world_draw = _bind(
    "hb_world_draw", c_int, c_void_p, POINTER(hb_draw_options), POINTER(hb_error))
hb_world_nearest = _bind(
    "hb_world_nearest", c_int, c_void_p, c_float, c_float, c_float, POINTER(hb_filter),
    POINTER(hb_neighbour), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_world_separate = _bind(
    "hb_world_separate", c_int, c_void_p, c_int, c_float, POINTER(hb_filter),
    POINTER(hb_move_options), POINTER(hb_nudges), POINTER(hb_error))
hb_map_label_of = _bind(
    "hb_map_label_of", POINTER(hb_map_label), c_void_p, c_int, c_int)
hb_map_part_label = _bind(
    "hb_map_part_label", POINTER(hb_map_label), c_void_p, POINTER(hb_map_part))
hb_map_entity_count = _bind(
    "hb_map_entity_count", c_int, c_void_p)
hb_map_get_entity = _bind(
    "hb_map_get_entity", c_bool, c_void_p, c_int, POINTER(hb_map_entity))
hb_map_find_entity = _bind(
    "hb_map_find_entity", c_int, c_void_p, c_char_p, c_char_p, c_int)
hb_map_find_entity_by_id = _bind(
    "hb_map_find_entity_by_id", c_int, c_void_p, c_int)
hb_map_entity_of = _bind(
    "hb_map_entity_of", c_int, c_void_p, c_int)
hb_map_enable_entity = _bind(
    "hb_map_enable_entity", c_int, c_void_p, c_int, c_bool, POINTER(hb_error))
hb_map_entity_is_enabled = _bind(
    "hb_map_entity_is_enabled", c_bool, c_void_p, c_int)
hb_actor_set_parts = _bind(
    "hb_actor_set_parts", c_int, c_void_p, c_uint64, POINTER(hb_part), c_int, POINTER(hb_error))
hb_arc_parts = _bind(
    "hb_arc_parts", c_int, POINTER(hb_arc), c_char_p, POINTER(hb_part), c_int, POINTER(hb_error))
hb_actor_walk = _bind(
    "hb_actor_walk", c_int, c_void_p, c_uint64, c_int, c_float, c_float, POINTER(hb_filter),
    POINTER(hb_move_options), POINTER(hb_walked), POINTER(hb_error))
hb_actor_carry = _bind(
    "hb_actor_carry", c_int, c_void_p, c_uint64, c_int, c_float, c_float, POINTER(hb_filter),
    POINTER(hb_move_options), POINTER(hb_passengers), POINTER(hb_error))
hb_overlap_xy = _bind(
    "hb_overlap_xy", c_bool, POINTER(hb_shape), c_float, c_float, POINTER(hb_shape), c_float,
    c_float)
hb_sweep_xy = _bind(
    "hb_sweep_xy", c_bool, POINTER(hb_shape), c_float, c_float, c_float, c_float, POINTER(hb_shape),
    c_float, c_float, c_float, c_float, POINTER(hb_impact))
hb_penetrate_xy = _bind(
    "hb_penetrate_xy", c_bool, POINTER(hb_shape), c_float, c_float, POINTER(hb_shape), c_float,
    c_float, POINTER(hb_penetration))
hb_map_overlap_xy = _bind(
    "hb_map_overlap_xy", c_size_t, c_void_p, POINTER(hb_shape), c_float, c_float, c_uint32,
    POINTER(hb_map_part), c_size_t)
hb_map_sweep_xy = _bind(
    "hb_map_sweep_xy", c_bool, c_void_p, POINTER(hb_shape), c_float, c_float, c_float, c_float,
    c_uint32, POINTER(hb_map_hit))
hb_map_sweep_all_xy = _bind(
    "hb_map_sweep_all_xy", c_size_t, c_void_p, POINTER(hb_shape), c_float, c_float, c_float,
    c_float, c_uint32, POINTER(hb_map_hit), c_size_t)
hb_world_overlap_xy = _bind(
    "hb_world_overlap_xy", c_int, c_void_p, POINTER(hb_shape), c_float, c_float, POINTER(hb_filter),
    POINTER(hb_found), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_world_sweep_xy = _bind(
    "hb_world_sweep_xy", c_int, c_void_p, POINTER(hb_shape), c_float, c_float, c_float, c_float,
    POINTER(hb_filter), POINTER(hb_found), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_actor_overlap_xy = _bind(
    "hb_actor_overlap_xy", c_int, c_void_p, c_uint64, c_float, c_float, POINTER(hb_filter),
    POINTER(hb_found), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_actor_set_position_xy = _bind(
    "hb_actor_set_position_xy", c_int, c_void_p, c_uint64, c_float, c_float, POINTER(hb_error))
hb_actor_teleport_xy = _bind(
    "hb_actor_teleport_xy", c_int, c_void_p, c_uint64, c_float, c_float, POINTER(hb_error))
hb_rig_create = _bind(
    "hb_rig_create", c_int, POINTER(hb_rig_desc), POINTER(hb_rig_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_rig_load = _bind(
    "hb_rig_load", c_int, c_void_p, c_size_t, POINTER(hb_rig_options), POINTER(c_void_p),
    POINTER(hb_error))
hb_rig_save = _bind(
    "hb_rig_save", c_int, c_void_p, c_void_p, c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_rig_destroy = _bind(
    "hb_rig_destroy", None, c_void_p)
hb_rig_describe = _bind(
    "hb_rig_describe", POINTER(hb_rig_desc), c_void_p)
hb_rig_find_bone = _bind(
    "hb_rig_find_bone", c_int, c_void_p, c_char_p)
hb_rig_find_zone = _bind(
    "hb_rig_find_zone", c_int, c_void_p, c_char_p)
hb_stage_create = _bind(
    "hb_stage_create", c_int, POINTER(hb_stage_options), POINTER(c_void_p), POINTER(hb_error))
hb_stage_destroy = _bind(
    "hb_stage_destroy", None, c_void_p)
hb_body_create = _bind(
    "hb_body_create", c_int, c_void_p, c_void_p, c_int, POINTER(hb_body), POINTER(hb_error))
hb_body_remove = _bind(
    "hb_body_remove", c_int, c_void_p, hb_body, POINTER(hb_error))
hb_body_pose = _bind(
    "hb_body_pose", c_int, c_void_p, hb_body, POINTER(hb_bone_pose), POINTER(hb_error))
hb_body_set_rig = _bind(
    "hb_body_set_rig", c_int, c_void_p, hb_body, c_void_p, POINTER(hb_error))
hb_body_set_team = _bind(
    "hb_body_set_team", c_int, c_void_p, hb_body, c_int, POINTER(hb_error))
hb_body_set_alive = _bind(
    "hb_body_set_alive", c_int, c_void_p, hb_body, c_bool, POINTER(hb_error))
hb_body_get = _bind(
    "hb_body_get", c_int, c_void_p, hb_body, POINTER(hb_body_info), POINTER(hb_error))
hb_stage_record = _bind(
    "hb_stage_record", c_int, c_void_p, c_double, POINTER(hb_error))
hb_stage_history = _bind(
    "hb_stage_history", c_bool, c_void_p, POINTER(c_double), POINTER(c_double))
hb_stage_ray_first = _bind(
    "hb_stage_ray_first", c_int, c_void_p, POINTER(hb_ray3), POINTER(hb_stage_query),
    POINTER(hb_stage_hit), POINTER(hb_error))
hb_stage_ray_any = _bind(
    "hb_stage_ray_any", c_int, c_void_p, POINTER(hb_ray3), POINTER(hb_stage_query), POINTER(c_bool),
    POINTER(hb_error))
hb_stage_ray_all = _bind(
    "hb_stage_ray_all", c_int, c_void_p, POINTER(hb_ray3), POINTER(hb_stage_query),
    POINTER(hb_stage_hit), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_stage_ray_batch = _bind(
    "hb_stage_ray_batch", c_int, c_void_p, POINTER(hb_ray3), c_size_t, POINTER(hb_stage_query),
    POINTER(hb_stage_hit), POINTER(c_size_t), POINTER(hb_error))
hb_stage_overlap = _bind(
    "hb_stage_overlap", c_int, c_void_p, POINTER(hb_capsule3), POINTER(hb_stage_query),
    POINTER(hb_stage_hit), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_stage_swing = _bind(
    "hb_stage_swing", c_int, c_void_p, POINTER(hb_capsule3), POINTER(hb_capsule3),
    POINTER(hb_stage_query), POINTER(hb_stage_hit), c_size_t, POINTER(c_size_t), POINTER(hb_error))
hb_body_solids = _bind(
    "hb_body_solids", c_int, c_void_p, hb_body, POINTER(hb_stage_query), POINTER(hb_solid),
    POINTER(c_int), POINTER(hb_error))
