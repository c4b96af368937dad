import { NativeSelect, Textarea } from "@mantine/core";
import type { Batch, BatchOptions } from "@penstock/contracts";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { everyElement, useRead } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";

interface FieldsProps {
  options: BatchOptions;
  onChange(options: BatchOptions): void;
}

function PresetField({ options, onChange }: FieldsProps): ReactNode {
  const presets = useRead(["presets"], (client) => everyElement(client.presets.list()));
  return (
    <NativeSelect
      label="Preset"
      data={presets.data?.map(({ name }) => name) ?? ["default"]}
      value={options.preset ?? "default"}
      onChange={(event) => onChange({ ...options, preset: event.currentTarget.value })}
    />
  );
}

function ProfileFields({ options, onChange }: FieldsProps): ReactNode {
  const tenant = useRead(["settings"], (client) => client.me()).data?.tenant;
  return (
    <>
      <NativeSelect
        label="Profile"
        data={tenant ? [...new Set([tenant.profile, ...tenant.profiles, "builtin"])] : []}
        value={options.profile ?? tenant?.profile}
        onChange={(event) => onChange({ ...options, profile: event.currentTarget.value })}
      />
      <Textarea
        label="Instructions for the model"
        placeholder="Optional"
        rows={1}
        resize="vertical"
        maxLength={4000}
        value={options.instructions ?? ""}
        onChange={(event) => onChange({ ...options, instructions: event.currentTarget.value || undefined })}
      />
    </>
  );
}

export function BatchOptionFields(props: FieldsProps): ReactNode {
  return props.options.kind === "thumbnail" ? <PresetField {...props} /> : <ProfileFields {...props} />;
}

export function useOpenBatch(): (batch: Batch) => void {
  const { tenant } = useScope();
  const navigate = useNavigate();
  return ({ id }) => navigate(pathTo(tenant, "batches", id));
}
