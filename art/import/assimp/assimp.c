// Reading a model through Assimp.
#include "import/assimp/assimp.h"

#include "import/reader.h"

const art_reader art_model_reader = {
    .yields = ART_MODEL,
    .name = "model",
    .summary = "a skinned model",
    .extensions = ".gltf .glb .vrm .fbx .dae .zae .x .md5mesh .smd .mdl .ogex .iqm .ms3d .b3d",
};

#define HOW_TO_INSTALL                                                                             \
    "install Assimp (on Debian and Ubuntu, libassimp-dev), and build hitbox again"

#ifndef ART_ASSIMP_FILE

hb_status art_load_model(const char *path, const art_context *context, art_model *model,
                         hb_error *error)
{
    (void)context;
    (void)model;
    return hb_fail(error, HB_ERR_IO, "%s: this build cannot read models: " HOW_TO_INSTALL, path);
}

#else

#include "base/names.h"
#include "files/file.h"
#include "files/path.h"
#include "import/assimp/files.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

typedef struct assimp_library {
    __typeof__(aiCreatePropertyStore) *create_settings;
    __typeof__(aiSetImportPropertyInteger) *set;
    __typeof__(aiReleasePropertyStore) *release_settings;
    __typeof__(aiImportFileExWithProperties) *import;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiGetErrorString) *last_error;
} assimp_library;

// What a node carries its unskinned meshes on: the nearest bone at or above it.
typedef struct node_source {
    const struct aiNode *node;
    int carrier;
    art_matrix in_carrier;
} node_source;

typedef struct import {
    const struct aiScene *scene;
    art_model *model;
    node_source *sources;
    hb_name_entry *names; // Sorted, with each name once.
    size_t name_count;
    bool *ambiguous; // For each node: another that could be a bone has its name.
    bool *mesh_added;
} import;

static bool find_function(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

// The library is never unloaded: C++ libraries do not reliably survive that.
static hb_status open_assimp(assimp_library *assimp, hb_error *error)
{
    void *library = dlopen(art_base_name(ART_ASSIMP_FILE), RTLD_LAZY);
    if (!library)
        library = dlopen(ART_ASSIMP_FILE, RTLD_LAZY);
    if (library && find_function(library, "aiCreatePropertyStore", &assimp->create_settings) &&
        find_function(library, "aiSetImportPropertyInteger", &assimp->set) &&
        find_function(library, "aiReleasePropertyStore", &assimp->release_settings) &&
        find_function(library, "aiImportFileExWithProperties", &assimp->import) &&
        find_function(library, "aiReleaseImport", &assimp->release) &&
        find_function(library, "aiGetErrorString", &assimp->last_error))
        return HB_OK;
    return hb_fail(error, HB_ERR_IO, "%s: " HOW_TO_INSTALL, dlerror());
}

static art_matrix matrix_of(const struct aiMatrix4x4 *m)
{
    return (art_matrix){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                        {m->a4, m->b4, m->c4}};
}

static hb_vec3 vec3_of(struct aiVector3D v)
{
    return (hb_vec3){v.x, v.y, v.z};
}

static hb_status too_many(const char *what, hb_error *error)
{
    return hb_fail(error, HB_ERR_LIMIT, "the model has more than %d %s", ART_MAX_MODEL_ITEMS, what);
}

static hb_status add_node(import *in, const struct aiNode *from, int parent, hb_error *error)
{
    art_model *model = in->model;
    int count = model->node_count;
    if (count == ART_MAX_MODEL_ITEMS)
        return too_many("nodes", error);
    node_source *source = ART_APPEND(&model->arena, in->sources, count);
    art_node *node = ART_APPEND(&model->arena, model->nodes, model->node_count);
    const char *name = art_format(&model->arena, "%s", from->mName.data);
    if (!source || !node || !name)
        return art_no_memory(error);
    source->node = from;
    *node = (art_node){name, parent, -1, matrix_of(&from->mTransformation)};
    return HB_OK;
}

static int compare_node_names(const void *first, const void *second)
{
    const hb_name_entry *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order : a->number - b->number;
}

// Assimp ties bones to nodes by name. A mesh is often named after a bone, and then the name goes to
// the node with no mesh.
static hb_status index_nodes(import *in, hb_error *error)
{
    art_model *model = in->model;
    const size_t count = (size_t)model->node_count;
    in->names = art_allocate(&model->arena, count, sizeof *in->names);
    in->ambiguous = art_allocate(&model->arena, count, sizeof *in->ambiguous);
    if (!in->names || !in->ambiguous)
        return art_no_memory(error);
    for (int i = 0; i < model->node_count; i++)
        in->names[i] = (hb_name_entry){model->nodes[i].name, i};
    qsort(in->names, count, sizeof *in->names, compare_node_names);
    in->name_count = 1;
    for (const hb_name_entry *next = in->names + 1; next < in->names + count; next++) {
        hb_name_entry *kept = &in->names[in->name_count - 1];
        if (strcmp(kept->name, next->name) != 0)
            in->names[in->name_count++] = *next;
        else if (in->sources[kept->number].node->mNumMeshes)
            *kept = *next;
        else if (!in->sources[next->number].node->mNumMeshes)
            in->ambiguous[kept->number] = true;
    }
    return HB_OK;
}

static int find_node(const import *in, const struct aiString *name)
{
    return hb_find_name(in->names, in->name_count, name->data);
}

static hb_status read_nodes(import *in, hb_error *error)
{
    hb_status status = add_node(in, in->scene->mRootNode, -1, error);
    for (int i = 0; !status && i < in->model->node_count; i++)
        for (unsigned k = 0; !status && k < in->sources[i].node->mNumChildren; k++)
            status = add_node(in, in->sources[i].node->mChildren[k], i, error);
    return status ? status : index_nodes(in, error);
}

static hb_status add_bone(import *in, const struct aiBone *bone, hb_error *error)
{
    art_model *model = in->model;
    const int node = find_node(in, &bone->mName);
    if (node < 0 || in->ambiguous[node])
        return hb_fail(error, HB_ERR_FORMAT, "the skin uses bone \"%s\", but %s that name",
                       bone->mName.data, node < 0 ? "no node has" : "several nodes have");
    if (model->nodes[node].bone >= 0)
        return HB_OK;
    if (model->bone_count == HB_MAX_RIG_BONES)
        return hb_fail(error, HB_ERR_LIMIT, "the model has more than %d bones", HB_MAX_RIG_BONES);
    model->nodes[node].bone = model->bone_count;
    int *added = ART_APPEND(&model->arena, model->bone_nodes, model->bone_count);
    if (!added)
        return art_no_memory(error);
    *added = node;
    return HB_OK;
}

static hb_status read_bones(import *in, hb_error *error)
{
    const art_model *model = in->model;
    hb_status status = HB_OK;
    for (unsigned i = 0; i < in->scene->mNumMeshes; i++)
        for (unsigned k = 0; !status && k < in->scene->mMeshes[i]->mNumBones; k++)
            status = add_bone(in, in->scene->mMeshes[i]->mBones[k], error);
    if (!status && !model->bone_count)
        return hb_fail(error, HB_ERR_FORMAT,
                       "the model has no skin: Assimp finds no mesh that is weighted to bones");
    for (int i = 0; !status && i < model->node_count; i++) {
        const art_node *node = &model->nodes[i];
        node_source *source = &in->sources[i];
        source->carrier = node->bone;
        source->in_carrier = (art_matrix){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        if (node->bone < 0 && node->parent >= 0) {
            const node_source *parent = &in->sources[node->parent];
            source->carrier = parent->carrier;
            source->in_carrier = art_matrix_product(&parent->in_carrier, &node->rest);
        }
    }
    return status;
}

static hb_status add_weight(art_model *model, const struct aiMesh *mesh, struct aiVertexWeight pull,
                            int bone, const art_matrix *into_bone, hb_error *error)
{
    if (!(pull.mWeight > 0 && pull.mWeight < 1e6F) || pull.mVertexId >= mesh->mNumVertices)
        return HB_OK;
    if (model->weight_count == ART_MAX_MODEL_ITEMS)
        return too_many("weights", error);
    art_weight *weight = ART_APPEND(&model->arena, model->weights, model->weight_count);
    if (!weight)
        return art_no_memory(error);
    *weight = (art_weight){model->vertex_count + (int)pull.mVertexId, bone, pull.mWeight,
                           art_matrix_apply(into_bone, vec3_of(mesh->mVertices[pull.mVertexId]))};
    return HB_OK;
}

static hb_status add_weights(import *in, const struct aiMesh *mesh, const node_source *source,
                             hb_error *error)
{
    hb_status status = HB_OK;
    for (unsigned i = 0; !status && !mesh->mNumBones && i < mesh->mNumVertices; i++)
        status = add_weight(in->model, mesh, (struct aiVertexWeight){i, 1}, source->carrier,
                            &source->in_carrier, error);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const int number = in->model->nodes[find_node(in, &bone->mName)].bone;
        const art_matrix into_bone = matrix_of(&bone->mOffsetMatrix);
        for (unsigned k = 0; !status && k < bone->mNumWeights; k++)
            status = add_weight(in->model, mesh, bone->mWeights[k], number, &into_bone, error);
    }
    return status;
}

static hb_status add_mesh(import *in, const struct aiMesh *mesh, const node_source *source,
                          hb_error *error)
{
    art_model *model = in->model;
    if (mesh->mNumVertices > (unsigned)(ART_MAX_MODEL_ITEMS - model->vertex_count))
        return too_many("vertices", error);
    if (mesh->mNumFaces > (unsigned)(ART_MAX_MODEL_ITEMS - model->triangle_count))
        return too_many("triangles", error);
    const hb_status status = add_weights(in, mesh, source, error);
    for (unsigned i = 0; !status && i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        int *corners = ART_APPEND(&model->arena, model->triangles, model->triangle_count);
        if (!corners)
            return art_no_memory(error);
        for (int k = 0; k < 3; k++)
            corners[k] = model->vertex_count + (int)mesh->mFaces[i].mIndices[k];
    }
    model->vertex_count += (int)mesh->mNumVertices;
    return status;
}

// Makes each vertex's weights add up to 1, and drops the triangles that no bone moves.
static hb_status settle_weights(art_model *model, int *dropped, hb_error *error)
{
    float *totals = art_allocate(&model->arena, (size_t)model->vertex_count, sizeof *totals);
    if (!totals)
        return art_no_memory(error);
    for (int i = 0; i < model->weight_count; i++)
        totals[model->weights[i].vertex] += model->weights[i].share;
    for (int i = 0; i < model->weight_count; i++)
        model->weights[i].share /= totals[model->weights[i].vertex];
    int kept = 0;
    for (int i = 0; i < model->triangle_count; i++) {
        const int *corners = model->triangles[i];
        if (totals[corners[0]] > 0 && totals[corners[1]] > 0 && totals[corners[2]] > 0)
            memmove(model->triangles[kept++], corners, sizeof *model->triangles);
    }
    *dropped += model->triangle_count - kept;
    model->triangle_count = kept;
    return kept ? HB_OK
                : hb_fail(error, HB_ERR_FORMAT,
                          "the model has no skin: its bones move no triangles");
}

static hb_status read_meshes(import *in, const char *path, const art_context *context,
                             hb_error *error)
{
    art_model *model = in->model;
    in->mesh_added = art_allocate(&model->arena, in->scene->mNumMeshes, sizeof(bool));
    hb_status status = in->mesh_added ? HB_OK : art_no_memory(error);
    int dropped = 0, scenery = 0;
    for (int i = 0; i < model->node_count; i++) {
        const node_source *source = &in->sources[i];
        for (unsigned k = 0; !status && k < source->node->mNumMeshes; k++) {
            const unsigned number = source->node->mMeshes[k];
            const struct aiMesh *mesh = in->scene->mMeshes[number];
            // A skin goes where its bones are, however many nodes show it.
            if (mesh->mNumBones ? !in->mesh_added[number] : source->carrier >= 0)
                status = add_mesh(in, mesh, source, error);
            scenery += !mesh->mNumBones && source->carrier < 0;
            in->mesh_added[number] = true;
        }
    }
    if (!status)
        status = settle_weights(model, &dropped, error);
    if (!status && scenery)
        art_warn(context, path, "meshes that no bone moves are left out: %d", scenery);
    if (!status && dropped)
        art_warn(context, path, "triangles that no bone moves are left out: %d", dropped);
    return status;
}

static bool copy_track(art_arena *arena, const struct aiVectorKey *vectors,
                       const struct aiQuatKey *turns, unsigned count, double rate, art_track *out)
{
    *out = (art_track){art_allocate(arena, count, sizeof(art_key)), (int)count, false};
    for (unsigned i = 0; out->keys && i < count; i++) {
        if (vectors) {
            const struct aiVector3D v = vectors[i].mValue;
            out->keys[i] = (art_key){vectors[i].mTime / rate, {v.x, v.y, v.z}};
        } else if (turns) {
            const struct aiQuaternion q = turns[i].mValue;
            out->keys[i] = (art_key){turns[i].mTime / rate, {q.x, q.y, q.z, q.w}};
        }
    }
    return out->keys != NULL;
}

static bool copy_animation(import *in, const struct aiAnimation *from)
{
    art_model *model = in->model;
    art_arena *arena = &model->arena;
    art_animation *to = ART_APPEND(arena, model->animations, model->animation_count);
    if (!to)
        return false;
    const double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25; // Assimp's default.
    to->seconds = isfinite(from->mDuration / rate) ? fmax(from->mDuration / rate, 0) : 0;
    to->name = from->mName.length ? art_format(arena, "%s", from->mName.data)
                                  : art_format(arena, "%d", model->animation_count - 1);
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        const struct aiNodeAnim *keys = from->mChannels[i];
        const int node = find_node(in, &keys->mNodeName);
        if (node < 0)
            continue;
        art_channel *c = ART_APPEND(arena, to->channels, to->channel_count);
        if (!c ||
            !copy_track(arena, keys->mPositionKeys, NULL, keys->mNumPositionKeys, rate,
                        &c->position) ||
            !copy_track(arena, NULL, keys->mRotationKeys, keys->mNumRotationKeys, rate,
                        &c->rotation) ||
            !copy_track(arena, keys->mScalingKeys, NULL, keys->mNumScalingKeys, rate, &c->scale))
            return false;
        c->node = node;
    }
    // A name that is not UTF-8 could not go into JSON.
    if (to->name && hb_check_name(to->name, "clip", NULL))
        to->name = art_format(arena, "%d", model->animation_count - 1);
    return to->name != NULL;
}

static hb_status read_scene(import *in, const char *path, const art_context *context,
                            hb_error *error)
{
    art_model *model = in->model;
    if (!in->scene->mRootNode)
        return hb_fail(error, HB_ERR_FORMAT, "the model has no skin: it is empty");
    hb_status status = read_nodes(in, error);
    if (!status)
        status = read_bones(in, error);
    if (!status)
        status = read_meshes(in, path, context, error);
    if (status)
        return status;
    for (unsigned i = 0; i < in->scene->mNumAnimations; i++)
        if (!copy_animation(in, in->scene->mAnimations[i]))
            return art_no_memory(error);
    model->node_poses = art_allocate(&model->arena, (size_t)model->node_count, sizeof(art_matrix));
    model->vertices = art_allocate(&model->arena, (size_t)model->vertex_count, sizeof(hb_vec3));
    return model->node_poses && model->vertices ? HB_OK : art_no_memory(error);
}

static hb_status import_model(const char *path, const art_buffer *content,
                              const art_context *context, art_model *model, hb_error *error)
{
    assimp_library assimp;
    hb_status status = open_assimp(&assimp, error);
    if (status)
        return status;
    struct aiPropertyStore *settings = assimp.create_settings();
    // Otherwise it invents a skinned mesh for a file that has only lights or cameras.
    assimp.set(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp_files files = {.path = path, .content = content, .context = context};
    struct aiFileIO callbacks = assimp_callbacks(&files);
    const struct aiScene *scene = assimp.import(
        path, aiProcess_ValidateDataStructure | aiProcess_Triangulate, &callbacks, settings);
    assimp.release_settings(settings);
    if (files.starved) {
        assimp.release(scene);
        return art_no_memory(error);
    }
    if (!scene) {
        const char *why = assimp.last_error();
        return hb_fail(error, HB_ERR_FORMAT, "Assimp cannot read it: %.*s",
                       (int)strcspn(why, "\r\n"), why);
    }
    status = read_scene(&(import){.scene = scene, .model = model}, path, context, error);
    assimp.release(scene);
    return status;
}

hb_status art_load_model(const char *path, const art_context *context, art_model *model,
                         hb_error *error)
{
    art_buffer content = {0};
    hb_status status = art_load_file(path, context, &content, error);
    if (!status)
        status = import_model(path, &content, context, model, error);
    if (!status)
        status = art_read_gltf_samplers(&content, path, context, model, error);
    art_buffer_free(&content);
    if (status)
        hb_error_locate(error, "%s", path);
    return status;
}

#endif
