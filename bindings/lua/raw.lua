-- Generated from the headers by: make generate
local VERSION = "1.1.0"
local CELL_FLIP_X = 0x80000000
local CELL_FLIP_Y = 0x40000000
local CELL_TRANSPOSE = 0x20000000
local CELL_TILE = 0xfffffff
local DECLARATIONS = [[
typedef struct hb_map_metadata hb_map_metadata;
enum { HB_GRID = 256, HB_MAX_POSITION = 2097152, HB_MAX_EXTENT = 16384, };
typedef enum hb_status { HB_OK = 0, HB_ERR_ARGUMENT = 1, HB_ERR_LIMIT = 2, HB_ERR_MEMORY = 3, HB_ERR_FORMAT = 4, HB_ERR_STALE = 5, HB_ERR_IO = 6, HB_ERR_USAGE = 7, } hb_status;
typedef struct hb_error { hb_status status; char message[508]; } hb_error;
typedef struct hb_allocator { void *(*allocate)(void *context, size_t size); void (*release)(void *context, void *memory, size_t size); void *context; } hb_allocator;
typedef struct hb_vec2 { float x, y; } hb_vec2;
const char *hb_version(void);
const char *hb_kernel_set(void);
typedef struct hb_mask hb_mask;
typedef struct hb_mask_options { uint8_t alpha_threshold; bool use_key; uint32_t key; size_t stride; hb_allocator allocator; uint64_t reserved[4]; } hb_mask_options;
typedef struct hb_pixel_box { int x0, y0, x1, y1; } hb_pixel_box;
typedef struct hb_pose { float angle; float scale; bool flip_x; bool flip_y; } hb_pose;
hb_status hb_mask_from_rgba(const uint8_t *rgba, int width, int height, const hb_mask_options *options, hb_mask **out, hb_error *error);
hb_status hb_mask_from_bits(const uint8_t *bits, int width, int height, const hb_mask_options *options, hb_mask **out, hb_error *error);
hb_status hb_mask_transform(const hb_mask *mask, hb_pose pose, hb_mask **out, hb_error *error);
hb_status hb_mask_grow(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error);
hb_status hb_mask_shrink(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error);
void hb_mask_destroy(hb_mask *mask);
int hb_mask_width(const hb_mask *mask);
int hb_mask_height(const hb_mask *mask);
int64_t hb_mask_area(const hb_mask *mask);
hb_pixel_box hb_mask_bounds(const hb_mask *mask);
bool hb_mask_get(const hb_mask *mask, int x, int y);
bool hb_mask_find_run(const hb_mask *mask, int x, int y, int *start, int *end);
bool hb_mask_overlap(const hb_mask *a, const hb_mask *b, int dx, int dy);
int64_t hb_mask_overlap_area(const hb_mask *a, const hb_mask *b, int dx, int dy);
bool hb_mask_overlap_first(const hb_mask *a, const hb_mask *b, int dx, int dy, int *x, int *y);
enum { HB_MAX_VERTICES = 16 };
typedef enum hb_shape_type { HB_SHAPE_INVALID = 0, HB_SHAPE_POINT = 1, HB_SHAPE_BOX = 2, HB_SHAPE_CIRCLE = 3, HB_SHAPE_CAPSULE = 4, HB_SHAPE_POLYGON = 5, HB_SHAPE_MASK = 6, } hb_shape_type;
typedef struct hb_shape { hb_shape_type type; int count; float radius; const hb_mask *mask; hb_vec2 points[HB_MAX_VERTICES]; } hb_shape;
hb_shape hb_point(float x, float y);
hb_shape hb_box(float x0, float y0, float x1, float y1);
hb_shape hb_box_inclusive(int x0, int y0, int x1, int y1);
hb_shape hb_circle(float x, float y, float radius);
hb_shape hb_capsule(float x0, float y0, float x1, float y1, float radius);
hb_shape hb_polygon(const hb_vec2 *vertices, int count);
hb_shape hb_pixels(const hb_mask *mask, int x, int y);
hb_status hb_shape_pose(const hb_shape *shape, hb_pose pose, hb_shape *out, hb_mask **out_mask, hb_error *error);
bool hb_shape_bounds(const hb_shape *shape, hb_vec2 *min, hb_vec2 *max);
bool hb_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b);
enum { HB_MAX_ACTORS = 1 << 24, HB_MAX_ANCESTORS = 64 };
typedef struct hb_world hb_world;
typedef uint64_t hb_actor;
typedef struct hb_actor_options { const char *kind; int frame; hb_vec2 at; hb_pose pose; int team; uint64_t user; bool sweep; bool disabled; uint64_t reserved[2]; hb_vec2 stretch; bool turn; uint8_t reserved_bytes[7]; } hb_actor_options;
hb_status hb_actor_create(hb_world *world, const hb_actor_options *options, hb_actor *out, hb_error *error);
hb_status hb_actor_remove(hb_world *world, hb_actor actor, hb_error *error);
bool hb_actor_exists(const hb_world *world, hb_actor actor);
hb_status hb_actor_get(const hb_world *world, hb_actor actor, hb_actor_options *out, hb_error *error);
hb_status hb_actor_set(hb_world *world, hb_actor actor, const hb_actor_options *options, hb_error *error);
hb_status hb_actor_set_position(hb_world *world, hb_actor actor, hb_vec2 at, hb_error *error);
hb_status hb_actor_set_positions(hb_world *world, const hb_actor *actors, const float *x, const float *y, size_t stride, size_t count, hb_error *error);
hb_status hb_actor_teleport(hb_world *world, hb_actor actor, hb_vec2 at, hb_error *error);
hb_status hb_actor_set_frame(hb_world *world, hb_actor actor, int frame, hb_error *error);
hb_status hb_actor_set_pose(hb_world *world, hb_actor actor, hb_pose pose, hb_error *error);
hb_status hb_actor_set_poses(hb_world *world, const hb_actor *actors, const int *frames, const hb_pose *poses, size_t count, hb_error *error);
hb_status hb_actor_set_stretch(hb_world *world, hb_actor actor, float x, float y, hb_error *error);
hb_status hb_actor_enable(hb_world *world, hb_actor actor, const char *role, bool enabled, hb_error *error);
bool hb_actor_is_enabled(const hb_world *world, hb_actor actor, const char *role);
hb_status hb_actor_point(const hb_world *world, hb_actor actor, const char *name, hb_vec2 *out, hb_error *error);
hb_status hb_actor_rearm(hb_world *world, hb_actor actor, hb_error *error);
hb_status hb_actor_attach(hb_world *world, hb_actor child, hb_actor parent, float x, float y, hb_error *error);
hb_status hb_actor_detach(hb_world *world, hb_actor child, hb_error *error);
hb_actor hb_actor_parent(const hb_world *world, hb_actor actor);
typedef struct hb_move_options { uint32_t solid_roles; uint32_t one_way_roles; bool drop_through; bool top_down; float max_slope; float step_height; uint64_t reserved[3]; float corner_correction; float max_push; } hb_move_options;
typedef struct hb_moved { hb_vec2 at; bool on_floor; bool on_wall; bool on_ceiling; bool pushed_out; bool stuck; hb_vec2 floor_normal, wall_normal; } hb_moved;
enum { HB_MAX_SWARM_SHAPES = 65536, HB_MAX_SWARM_TARGETS = 1 << 24, HB_MAX_TURNED_REACH = HB_MAX_EXTENT / 4, };
typedef struct hb_swarm hb_swarm;
typedef struct hb_swarm_options { size_t cache_bytes; hb_allocator allocator; uint64_t reserved[4]; } hb_swarm_options;
typedef struct hb_bullets { const float *x, *y; size_t count; size_t stride; const void *shape; size_t shape_size; size_t shape_stride; const float *previous_x, *previous_y; bool first_hit_only; const float *angle; uint64_t reserved[3]; } hb_bullets;
typedef struct hb_target { const hb_shape *shape; hb_vec2 at; hb_vec2 previous; bool moved; } hb_target;
typedef struct hb_hit { uint32_t bullet, target; float time; } hb_hit;
typedef struct hb_hits { hb_hit *items; size_t capacity; size_t count; bool more; size_t skipped_bullets, skipped_targets; uint64_t resume[2]; } hb_hits;
hb_status hb_swarm_create(const hb_shape *shapes, size_t shape_count, const hb_swarm_options *options, hb_swarm **out, hb_error *error);
void hb_swarm_destroy(hb_swarm *swarm);
hb_status hb_swarm_test(hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets, size_t target_count, hb_hits *hits, hb_error *error);
bool hb_swarm_any(hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets, size_t target_count, hb_hit *first);
enum { HB_MAX_PAIR_OFFSETS = 1 << 26 };
typedef struct hb_pair { int32_t x0, y0; uint32_t width, height; } hb_pair;
hb_status hb_pair_create(const hb_mask *a, const hb_mask *b, hb_pair **out, hb_error *error);
void hb_pair_destroy(hb_pair *pair);
bool hb_pair_overlap(const hb_pair *pair, int dx, int dy);
typedef struct hb_impact { float time; hb_vec2 point; hb_vec2 normal; bool started_inside; } hb_impact;
typedef struct hb_penetration { hb_vec2 point; hb_vec2 normal; hb_vec2 push; } hb_penetration;
bool hb_sweep(const hb_shape *a, hb_vec2 from_a, hb_vec2 to_a, const hb_shape *b, hb_vec2 from_b, hb_vec2 to_b, hb_impact *impact);
bool hb_ray(hb_vec2 from, hb_vec2 to, const hb_shape *shape, hb_vec2 at, hb_impact *impact);
bool hb_pair_sweep(const hb_pair *pair, int dx0, int dy0, int dx1, int dy1, float *time);
bool hb_penetrate(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b, hb_penetration *penetration);
enum { HB_MAX_NAME = 255, HB_MAX_PROPERTIES = 256, HB_MAX_TEXT = 65535, HB_MAX_DATA_BYTES = 1 << 28 };
typedef enum hb_property_type { HB_PROPERTY_NUMBER = 0, HB_PROPERTY_TEXT = 1, HB_PROPERTY_BOOL = 2, } hb_property_type;
typedef struct hb_property { const char *key; hb_property_type type; double number; const char *text; } hb_property;
typedef struct hb_data { const hb_property *properties; int count; } hb_data;
hb_status hb_data_number(const hb_data *data, const char *key, double *out, hb_error *error);
hb_status hb_data_text(const hb_data *data, const char *key, const char **out, hb_error *error);
enum { HB_MAX_ROLES = 32, HB_MAX_FRAME_PARTS = 65535, HB_MAX_TABLE_ITEMS = 1 << 22, HB_MAX_FRAME_MS = 3600 * 1000, };
typedef struct hb_table hb_table;
typedef struct hb_part { const char *role; hb_shape shape; } hb_part;
typedef struct hb_frame { const hb_part *parts; int part_count; int width, height; hb_vec2 origin; float ms; uint64_t reserved; } hb_frame;
typedef struct hb_clip { const char *name; const int *frames; int frame_count; bool loops; int loop_start; uint64_t reserved; } hb_clip;
typedef struct hb_kind { const char *name; const hb_frame *frames; int frame_count; const hb_clip *clips; int clip_count; uint64_t reserved; } hb_kind;
typedef struct hb_label { const char *name; hb_data data; } hb_label;
typedef struct hb_frame_labels { hb_label frame; const hb_label *parts; } hb_frame_labels;
typedef struct hb_kind_labels { hb_data data; const hb_frame_labels *frames; const hb_data *clips; } hb_kind_labels;
typedef struct hb_table_options { hb_allocator allocator; uint64_t reserved[3]; const hb_kind_labels *labels; } hb_table_options;
hb_status hb_table_create(const hb_kind *kinds, int kind_count, const hb_table_options *options, hb_table **out, hb_error *error);
hb_status hb_table_load(const void *data, size_t size, const hb_table_options *options, hb_table **out, hb_error *error);
hb_status hb_table_save(const hb_table *table, void *buffer, size_t capacity, size_t *size, hb_error *error);
void hb_table_destroy(hb_table *table);
int hb_table_kind_count(const hb_table *table);
int hb_table_role_count(const hb_table *table);
const hb_kind *hb_table_kind(const hb_table *table, int kind);
const char *hb_table_role(const hb_table *table, int role);
const hb_kind_labels *hb_table_labels(const hb_table *table, int kind);
int hb_table_find_kind(const hb_table *table, const char *name);
int hb_table_find_role(const hb_table *table, const char *name);
int hb_table_find_clip(const hb_table *table, int kind, const char *name);
typedef struct hb_part_info { const char *name; hb_data data; int role; int number_in_role; } hb_part_info;
bool hb_table_get_part(const hb_table *table, int kind, int frame, int part, hb_part_info *out);
int hb_table_find_part(const hb_table *table, int kind, int frame, const char *name);
typedef struct hb_playhead { int frame; int step; bool finished; } hb_playhead;
bool hb_table_play(const hb_table *table, int kind, int clip, int tick, int ticks_per_second, hb_playhead *out);
int hb_table_clip_frame(const hb_table *table, int kind, int clip, double ms);
enum { HB_MAX_TILES = 1 << 20, HB_MAX_MAP_LAYERS = 1024, HB_MAX_MAP_OBJECTS = 1 << 20, HB_MAX_MAP_CELLS = 1 << 29, };
typedef uint32_t hb_cell;
typedef struct hb_map hb_map;
typedef struct hb_tile { const hb_part *parts; int part_count; int width, height; int offset_x, offset_y; uint64_t reserved; } hb_tile;
typedef struct hb_cell_block { int x, y; int width, height; const hb_cell *cells; } hb_cell_block;
typedef struct hb_tile_layer { const char *name; int offset_x, offset_y; const hb_cell_block *blocks; int block_count; uint64_t reserved; } hb_tile_layer;
typedef struct hb_map_object { hb_part part; hb_vec2 at; } hb_map_object;
typedef struct hb_map_desc { int cell_width, cell_height; const hb_tile *tiles; int tile_count; const hb_tile_layer *layers; int layer_count; const hb_map_object *objects; int object_count; uint64_t reserved[4]; } hb_map_desc;
typedef struct hb_map_options { hb_allocator allocator; uint64_t reserved[3]; const hb_map_metadata *metadata; } hb_map_options;
typedef struct hb_map_part { int layer; int x, y; hb_cell cell; int part; int role; } hb_map_part;
typedef struct hb_map_hit { hb_map_part part; hb_impact impact; } hb_map_hit;
typedef struct hb_surface { hb_actor actor; uint64_t user; hb_map_part part; } hb_surface;
typedef struct hb_walked { hb_moved moved; hb_surface floor, wall, ceiling; } hb_walked;
typedef struct hb_map_info { int cell_width, cell_height; int tile_count, layer_count, object_count, role_count; hb_pixel_box bounds; } hb_map_info;
typedef struct hb_layer_info { int offset_x, offset_y; int x, y, width, height; } hb_layer_info;
hb_status hb_map_create(const hb_map_desc *desc, const hb_map_options *options, hb_map **out, hb_error *error);
hb_status hb_map_load(const void *data, size_t size, const hb_map_options *options, hb_map **out, hb_error *error);
hb_status hb_map_save(const hb_map *map, void *buffer, size_t capacity, size_t *size, hb_error *error);
void hb_map_destroy(hb_map *map);
hb_map_info hb_map_get_info(const hb_map *map);
const char *hb_map_role(const hb_map *map, int role);
const char *hb_map_layer_name(const hb_map *map, int layer);
int hb_map_find_role(const hb_map *map, const char *name);
int hb_map_find_layer(const hb_map *map, const char *name);
bool hb_map_get_layer(const hb_map *map, int layer, hb_layer_info *out);
hb_cell hb_map_get(const hb_map *map, int layer, int x, int y);
hb_status hb_map_set(hb_map *map, int layer, int x, int y, hb_cell cell, hb_error *error);
bool hb_map_shape(const hb_map *map, const hb_map_part *part, hb_shape *shape, hb_vec2 *at);
size_t hb_map_overlap(const hb_map *map, const hb_shape *shape, hb_vec2 at, uint32_t roles, hb_map_part *parts, size_t capacity);
size_t hb_map_sweep_all(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 to, uint32_t roles, hb_map_hit *hits, size_t capacity);
bool hb_map_sweep(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 to, uint32_t roles, hb_map_hit *hit);
bool hb_map_ray(const hb_map *map, hb_vec2 from, hb_vec2 to, uint32_t roles, hb_map_hit *hit);
hb_status hb_map_test_bullets(const hb_map *map, const hb_swarm *swarm, const hb_bullets *bullets, uint32_t roles, hb_hits *hits, hb_map_part *parts, hb_error *error);
hb_status hb_map_walk(const hb_map *map, const hb_shape *shape, float x, float y, float dx, float dy, const hb_move_options *options, hb_walked *walked, hb_error *error);
hb_status hb_map_move(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 motion, const hb_move_options *options, hb_moved *moved, hb_error *error);
enum { HB_MAX_CARVE = 4096, HB_MAX_NORMAL_RADIUS = 32, HB_FILL_LAYER = HB_MAX_MAP_LAYERS, HB_FILL_SIDE = 32, };
typedef struct hb_carve_options { uint32_t roles; bool objects; uint64_t reserved[4]; } hb_carve_options;
hb_status hb_map_carve(hb_map *map, const hb_shape *shape, float x, float y, const hb_carve_options *options, hb_error *error);
hb_status hb_map_fill(hb_map *map, const hb_shape *shape, float x, float y, const char *role, hb_error *error);
bool hb_map_normal(const hb_map *map, float x, float y, int radius, uint32_t roles, hb_vec2 *normal);
enum { HB_MAX_RULES = 64, HB_MAX_WORKERS = 64, HB_MAX_AGAIN = 1 << 24 };
typedef struct hb_rule { const char *a, *b; bool once; bool friendly; bool no_stay; bool stops; bool wants_point; bool wants_push; bool optional; uint64_t yields_to; int again; bool each; bool horizontal_push; uint64_t reserved[1]; } hb_rule;
typedef struct hb_tasks { void (*run)(void *context, void (*task)(void *data, int index), void *data, int count); void *context; int workers; } hb_tasks;
typedef struct hb_world_options { size_t cache_bytes; hb_map *map; hb_tasks tasks; hb_allocator allocator; uint64_t reserved[4]; } hb_world_options;
typedef enum hb_event_type { HB_BEGIN = 1, HB_STAY = 2, HB_END = 3, } hb_event_type;
typedef struct hb_side { hb_actor actor; uint64_t user; int part; uint32_t bullet; } hb_side;
typedef struct hb_event { hb_event_type type; int rule; hb_side a, b; float time; hb_vec2 point; hb_vec2 normal; hb_vec2 push; int swarm; int layer, cell_x, cell_y; int swarm_b; } hb_event;
typedef struct hb_events { const hb_event *items; size_t count; size_t skipped_bullets; } hb_events;
hb_status hb_world_create(const hb_table *table, const hb_rule *rules, int rule_count, const hb_world_options *options, hb_world **out, hb_error *error);
void hb_world_destroy(hb_world *world);
hb_status hb_world_set_table(hb_world *world, const hb_table *table, hb_error *error);
hb_status hb_world_set_map(hb_world *world, hb_map *map, hb_error *error);
const hb_table *hb_world_table(const hb_world *world);
hb_map *hb_world_map(const hb_world *world);
int hb_world_rule_count(const hb_world *world);
const hb_rule *hb_world_rule(const hb_world *world, int rule);
size_t hb_world_actors(const hb_world *world, hb_actor *actors, size_t capacity);
hb_status hb_world_step(hb_world *world, hb_events *events, hb_error *error);
typedef struct hb_side_info { const char *name; hb_data data; int kind, frame; int number_in_role; int entity; uint64_t reserved[2]; } hb_side_info;
bool hb_world_get_side(const hb_world *world, const hb_event *event, const hb_side *side, hb_side_info *out);
typedef void hb_routine(void *context, hb_world *world, const hb_event *event, const hb_side *self, const hb_side *other);
hb_status hb_world_set_routine(hb_world *world, const char *kind, hb_routine *routine, void *context, hb_error *error);
typedef struct hb_bullet_type { const char *kind; int frame; hb_pose pose; } hb_bullet_type;
typedef struct hb_world_swarm_options { const hb_bullet_type *types; size_t type_count; int team; uint64_t user; bool meets_bullets; uint64_t reserved[3]; } hb_world_swarm_options;
hb_status hb_world_add_swarm(hb_world *world, const hb_world_swarm_options *options, int *out, hb_error *error);
hb_status hb_world_remove_swarm(hb_world *world, int swarm, hb_error *error);
hb_status hb_world_set_bullets(hb_world *world, int swarm, const hb_bullets *bullets, uint32_t *tags, hb_error *error);
hb_status hb_world_snapshot(const hb_world *world, void *buffer, size_t capacity, size_t *size, hb_error *error);
hb_status hb_world_restore(hb_world *world, const void *snapshot, size_t size, hb_error *error);
uint64_t hb_world_hash(const hb_world *world);
enum { HB_MAX_FILTER_ROLES = 8 };
typedef struct hb_filter { const char *roles[HB_MAX_FILTER_ROLES]; int team; hb_actor ignore; bool any; uint64_t reserved[1]; bool first; bool optional; } hb_filter;
typedef struct hb_found { hb_actor actor; uint64_t user; const char *role; int part; int layer, cell_x, cell_y; float time; hb_vec2 point; hb_vec2 normal; } hb_found;
hb_status hb_world_share(hb_world *world, hb_error *error);
hb_status hb_world_overlap(hb_world *world, const hb_shape *shape, hb_vec2 at, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_world_sweep(hb_world *world, const hb_shape *shape, hb_vec2 from, hb_vec2 to, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_world_ray(hb_world *world, hb_vec2 from, hb_vec2 to, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_actor_overlap(hb_world *world, hb_actor actor, hb_vec2 at, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_actor_move(hb_world *world, hb_actor actor, const char *role, hb_vec2 motion, const hb_filter *solid, const hb_move_options *options, hb_moved *moved, hb_error *error);
bool hb_world_roles_touch(hb_world *world, const char *a, const char *b);
size_t hb_world_touching(const hb_world *world, uint64_t *words, size_t word_count);
typedef struct hb_drawn { hb_actor actor; int swarm; uint32_t bullet; const char *role; int part; hb_shape shape; hb_vec2 at; bool touching; } hb_drawn;
typedef struct hb_draw_options { void (*shape)(void *context, const hb_drawn *part); void (*line)(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 to); void *context; hb_vec2 view_min, view_max; uint64_t reserved[4]; } hb_draw_options;
hb_status hb_world_draw(const hb_world *world, const hb_draw_options *options, hb_error *error);
typedef struct hb_neighbour { hb_actor actor; uint64_t user; hb_vec2 at; float distance; } hb_neighbour;
hb_status hb_world_nearest(const hb_world *world, float x, float y, float range, const hb_filter *filter, hb_neighbour *found, size_t capacity, size_t *count, hb_error *error);
typedef struct hb_nudge { hb_actor actor; uint64_t user; hb_vec2 at; } hb_nudge;
typedef struct hb_nudges { const hb_nudge *items; size_t count; } hb_nudges;
hb_status hb_world_separate(hb_world *world, int role, float max_distance, const hb_filter *solid, const hb_move_options *options, hb_nudges *nudged, hb_error *error);
enum { HB_MAX_MAP_ENTITIES = 1 << 20, HB_MAX_MAP_POINTS = 1 << 22, };
typedef struct hb_map_label { int id; const char *name; const char *class_name; hb_data data; } hb_map_label;
typedef struct hb_map_entity { hb_map_label label; int layer; hb_vec2 at; hb_vec2 size; float angle; hb_cell tile; const hb_vec2 *points; int point_count; int first_object, object_count; uint64_t reserved[2]; } hb_map_entity;
struct hb_map_metadata { hb_map_label map; const hb_map_label *tiles; const hb_map_label *layers; const hb_map_label *entity_layers; int entity_layer_count; const hb_map_entity *entities; int entity_count; uint64_t reserved[4]; };
typedef enum hb_map_label_owner { HB_LABEL_MAP = 0, HB_LABEL_TILE = 1, HB_LABEL_LAYER = 2, HB_LABEL_ENTITY_LAYER = 3, HB_LABEL_ENTITY = 4, } hb_map_label_owner;
const hb_map_label *hb_map_label_of(const hb_map *map, hb_map_label_owner owner, int number);
const hb_map_label *hb_map_part_label(const hb_map *map, const hb_map_part *part);
int hb_map_entity_count(const hb_map *map);
bool hb_map_get_entity(const hb_map *map, int entity, hb_map_entity *out);
int hb_map_find_entity(const hb_map *map, const char *name, const char *class_name, int first);
int hb_map_find_entity_by_id(const hb_map *map, int id);
int hb_map_entity_of(const hb_map *map, int object);
hb_status hb_map_enable_entity(hb_map *map, int entity, bool enabled, hb_error *error);
bool hb_map_entity_is_enabled(const hb_map *map, int entity);
hb_status hb_actor_set_parts(hb_world *world, hb_actor actor, const hb_part *parts, int count, hb_error *error);
typedef struct hb_arc { float radius; float inner_radius; float angle; float spread; uint64_t reserved[2]; } hb_arc;
hb_status hb_arc_parts(const hb_arc *arc, const char *role, hb_part *parts, int count, hb_error *error);
hb_status hb_actor_walk(hb_world *world, hb_actor actor, int role, float dx, float dy, const hb_filter *solid, const hb_move_options *options, hb_walked *walked, hb_error *error);
typedef struct hb_passenger { hb_actor actor; uint64_t user; hb_vec2 at; bool riding; bool crushed; } hb_passenger;
typedef struct hb_passengers { const hb_passenger *items; size_t count; } hb_passengers;
hb_status hb_actor_carry(hb_world *world, hb_actor actor, int riders, float dx, float dy, const hb_filter *solid, const hb_move_options *options, hb_passengers *passengers, hb_error *error);
bool hb_overlap_xy(const hb_shape *a, float a_x, float a_y, const hb_shape *b, float b_x, float b_y);
bool hb_sweep_xy(const hb_shape *a, float from_a_x, float from_a_y, float to_a_x, float to_a_y, const hb_shape *b, float from_b_x, float from_b_y, float to_b_x, float to_b_y, hb_impact *impact);
bool hb_penetrate_xy(const hb_shape *a, float a_x, float a_y, const hb_shape *b, float b_x, float b_y, hb_penetration *penetration);
size_t hb_map_overlap_xy(const hb_map *map, const hb_shape *shape, float x, float y, uint32_t roles, hb_map_part *parts, size_t capacity);
bool hb_map_sweep_xy(const hb_map *map, const hb_shape *shape, float from_x, float from_y, float to_x, float to_y, uint32_t roles, hb_map_hit *hit);
size_t hb_map_sweep_all_xy(const hb_map *map, const hb_shape *shape, float from_x, float from_y, float to_x, float to_y, uint32_t roles, hb_map_hit *hits, size_t capacity);
hb_status hb_world_overlap_xy(hb_world *world, const hb_shape *shape, float x, float y, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_world_sweep_xy(hb_world *world, const hb_shape *shape, float from_x, float from_y, float to_x, float to_y, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_actor_overlap_xy(hb_world *world, hb_actor actor, float x, float y, const hb_filter *filter, hb_found *found, size_t capacity, size_t *total, hb_error *error);
hb_status hb_actor_set_position_xy(hb_world *world, hb_actor actor, float x, float y, hb_error *error);
hb_status hb_actor_teleport_xy(hb_world *world, hb_actor actor, float x, float y, hb_error *error);
]]

---@class hitbox.Pose
---@field angle? number Degrees, clockwise on screen. Any finite value.
---@field scale? number From 1/HB_MAX_EXTENT to HB_MAX_EXTENT. Zero means 1.
---@field flip_x? boolean Maps x to -x.
---@field flip_y? boolean Maps y to -y.

---@class hitbox.Rule
---@field a? string
---@field b? string
---@field once? boolean A pair reports only its first contact, until its `a` is re-armed: a sword, or a graze.
---@field friendly? boolean Teammates meet too.
---@field no_stay? boolean Report only HB_BEGIN and HB_END.
---@field stops? boolean `a` does not pierce. It stops at its earliest contact under such rules, and whatever it would touch later in the step is left out, under every rule. The roles must differ. Nothing is moved, and the map never stops.
---@field wants_point? boolean Fill in events' `point`, and `normal` for a swept hit.
---@field wants_push? boolean That, and `normal` and `push` for an overlap. See hb_penetrate.
---@field optional? boolean Its roles need not be in the table or the map, as when the art has no `block` yet. The rule is idle until they are. Otherwise an unknown role is taken for a misspelling.
---@field yields_to? hitbox.Rule[] HB_RULE bits. A pair that touches under one of those rules has no contact under this one, and has used up its `once`: a hit is no graze, and a block beats a hurt.
---@field again? integer As `once`, but a pair that touches this many steps or more after its last HB_BEGIN begins again: an aura that hits twice a second. If it still touches, an HB_END comes first. At most HB_MAX_AGAIN. Zero: never.
---@field each? boolean The map's objects and cells are met one by one, each with its own events and its own `once`. Otherwise the whole map is one thing.
---@field horizontal_push? boolean As `wants_push`, but the push is the shortest one left or right, and left in a tie.

---@class hitbox.ActorOptions
---@field frame? integer
---@field pose? hitbox.Pose
---@field team? integer Actors of the same team, other than zero, ignore each other unless a rule is `friendly`.
---@field user? integer The game's own number, which is copied into events.
---@field sweep? boolean Test it along its path from one step to the next, so that it cannot jump over anything. An actor that does not sweep counts as having been at its new place for the whole step.
---@field disabled? boolean It hits nothing, and no question finds it.
---@field stretch? number[] Scales x and y apart, after the pose's flip and before its scale. Zero on an axis is 1. A stretched circle or capsule becomes polygons, at most 1/4 px inside its curve.
---@field turn? boolean Sweep, and also turn on the way, from the angle that the last step left it at to the new one, the shorter way round. It never misses an overlap deeper than 1 px, nor reports a gap wider than that. The new frame, flips and scale hold for the whole step. Its origin still goes straight, so give a child that swings about its parent no offset.

---@class hitbox.Filter
---@field roles? string[] Only parts with these roles. None: all parts.
---@field team? integer Passes over this team. Zero: over none.
---@field ignore? hitbox.Actor Passes over this actor, or HB_MAP_ACTOR.
---@field first? boolean Find only what would be listed first, so that a ray or cast costs no more than the way to its hit. `*total` is 0 or 1.
---@field optional? boolean Its roles need not be in the table or the map, as in a room without ice. Otherwise an unknown role is taken for a misspelling.

---@class hitbox.MoveOptions
---@field drop_through? boolean Pass down through one-way parts. Set it until the shape has sunk into them.
---@field top_down? boolean There is no up: everything solid is a wall to slide along, and one-way parts do not block.
---@field max_slope? number The steepest floor, as rise over run, up to 16. Anything steeper is a wall. Zero: 1.25.
---@field step_height? number The highest step that a walking shape climbs, up to 256 px. Zero: 1 px, which makes slopes of pixels walkable. For none, give less than 1/256.
---@field corner_correction? number How far, up to 256 px, a shape may be nudged aside to get round a corner: one that it jumps into, or with `top_down` walks straight at. Zero: not at all.
---@field max_push? number The furthest that a shape which starts inside something is pushed out. Deeper than that it is `stuck`, as it should be under a crusher. It never goes further than its own width or height, which is what zero means.

---@class hitbox.Arc
---@field radius? number
---@field inner_radius? number Zero for a cone.
---@field angle? number Of its middle, in degrees clockwise from the right.
---@field spread? number In degrees, from side to side. 360 closes a ring.

---@class hitbox.WorldSwarmOptions
---@field team? integer
---@field user? integer
---@field meets_bullets? boolean Its bullets meet those of every other swarm too, under the same rules. If the two roles of a rule are the same, the lower swarm is side a. A swarm's bullets never meet each other.
