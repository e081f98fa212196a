package dev.cartwheel.events;

/** What order-service asks of inventory-service. */
public sealed interface InventoryRequest extends Event permits OrderEvent, SaleEvent {}
